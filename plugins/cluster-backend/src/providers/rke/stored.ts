import { attempt } from 'lodash';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { ClusterSecrets, Made, ManagedCluster } from '../records';

export const secretNames = {
  state: 'rke-state',
  kubeconfig: 'rke-kubeconfig',
  lastRun: 'rke-last-run',
  /** What an adopted cluster was built with, beyond its spec. It may hold credentials. */
  inherited: 'rke-inherited',
} as const;

type Readable = Pick<ClusterSecrets, 'get'>;

/** In the ledger before RKE first touches a node, so that a lost state is told from none yet. */
export function builtMark(name: string): Made {
  return { kind: 'rke-cluster', id: name };
}

export function isBuilt(ledger: Made[]): boolean {
  return ledger.some(({ kind }) => kind === builtMark('').kind);
}

/** Whether anything of it is there: a request that has only been filed leaves no trace. */
export function exists(
  cluster: ManagedCluster | undefined,
): cluster is ManagedCluster {
  return cluster !== undefined && cluster.made.length > 0;
}

export const stateLostMessage =
  "The cluster's state file is gone. Without it, rke up would issue new certificates and break the cluster. Release the cluster and adopt it with its state file, or delete it.";

const lastRunSchema = z.object({
  requestId: z.string(),
  phase: z.enum(['creating', 'updating', 'deleting', 'failed', 'ready']),
  failure: z.string().optional(),
});

export type LastRun = z.infer<typeof lastRunSchema>;

export async function readLastRun(
  secrets: Readable,
): Promise<LastRun | undefined> {
  return lastRunSchema.safeParse(await readJson(secrets, secretNames.lastRun))
    .data;
}

export function noteRun(secrets: ClusterSecrets, run: LastRun): Promise<void> {
  return secrets.set(secretNames.lastRun, JSON.stringify(run));
}

/** Notes a run's start, and gives the way to note its end, which a later try's note outranks. */
export async function noteStart(
  secrets: ClusterSecrets,
  run: LastRun,
): Promise<(end: Omit<LastRun, 'requestId'>) => Promise<void>> {
  const start = JSON.stringify({ ...run, tryId: randomUUID() });
  await secrets.set(secretNames.lastRun, start);
  return async end => {
    const note = JSON.stringify({ ...run, ...end });
    await secrets.replace(secretNames.lastRun, start, note);
  };
}

const appliedSchema = z.object({
  currentState: z.object({
    rkeConfig: z.object({
      kubernetesVersion: z.string(),
      nodes: z.array(
        z.object({
          address: z.string(),
          internalAddress: z.string().optional(),
          hostnameOverride: z.string(),
          role: z.array(z.string()),
        }),
      ),
    }),
  }),
});

export type Applied = z.infer<
  typeof appliedSchema
>['currentState']['rkeConfig'];

/** What the control plane was last given. Nothing, until a run has got that far. */
export async function readApplied(
  secrets: Readable,
): Promise<Applied | undefined> {
  return appliedSchema.safeParse(await readJson(secrets, secretNames.state))
    .data?.currentState.rkeConfig;
}

const authoritySchema = z.object({
  currentState: z.object({
    certificatesBundle: z.object({
      'kube-ca': z.object({ certificatePEM: z.string(), keyPEM: z.string() }),
    }),
  }),
});

export async function readAuthority(
  secrets: Readable,
): Promise<{ cert: string; key: string } | undefined> {
  const ca = authoritySchema.safeParse(
    await readJson(secrets, secretNames.state),
  ).data?.currentState.certificatesBundle['kube-ca'];
  return ca && { cert: ca.certificatePEM, key: ca.keyPEM };
}

/** Yields an error for bad JSON, and does not throw it: its message quotes the text. */
async function readJson(secrets: Readable, name: string): Promise<unknown> {
  return attempt(JSON.parse, (await secrets.get(name)) ?? 'null');
}
