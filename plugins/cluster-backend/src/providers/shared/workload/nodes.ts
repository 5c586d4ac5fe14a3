import { InputError } from '@backstage/errors';
import { sortBy } from 'lodash';
import { z } from 'zod';
import { listUntrusted } from '../../../connectors/kubernetes/listUntrusted';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import { type AllowedServers, endpointOf } from './kubeconfig';

export type WorkloadNode = {
  name: string;
  providerId?: string;
  ready: boolean;
  /** The keys alone. */
  taints: string[];
  /** The kubelet's, such as `v1.30.5+rke2r1`. */
  version?: string;
};

/** The nodes by name, or why they cannot be read. */
export type NodeReading =
  | { server: string; nodes: WorkloadNode[] }
  | { server?: string; fault: string };

/** A node takes 5 to 20 KiB. */
const maxBytes = 32 * 1024 * 1024;

const textSchema = z.string().max(512);

const nodeSchema = z
  .object({
    metadata: z.object({ name: textSchema }),
    spec: z
      .object({
        providerID: textSchema.optional(),
        taints: z.array(z.object({ key: textSchema })).nullish(),
      })
      .optional(),
    status: z
      .object({
        conditions: z
          .array(z.object({ type: z.string(), status: z.string() }))
          .nullish(),
        nodeInfo: z.object({ kubeletVersion: textSchema }).partial().optional(),
      })
      .optional(),
  })
  .transform(({ metadata, spec, status }): WorkloadNode => ({
    name: metadata.name,
    providerId: spec?.providerID || undefined,
    ready: (status?.conditions ?? []).some(
      condition => condition.type === 'Ready' && condition.status === 'True',
    ),
    taints: (spec?.taints ?? []).map(({ key }) => key),
    version: status?.nodeInfo?.kubeletVersion || undefined,
  }));

/**
 * One cluster's trouble is not its target's, so it comes back as a `fault`. The
 * server is checked each time, since the target may no longer allow it.
 */
export async function readNodes(
  kubeconfig: string,
  options: {
    allowedServers: AllowedServers;
    signal?: AbortSignal;
    timeoutMs?: number;
  },
): Promise<NodeReading> {
  const { allowedServers, signal, timeoutMs = 10_000 } = options;
  let server: string | undefined;
  try {
    const endpoint = endpointOf(kubeconfig, allowedServers);
    server = endpoint.server;
    const nodes = await listUntrusted(
      endpoint,
      { path: '/api/v1/nodes', itemSchema: nodeSchema },
      { timeoutMs, maxBytes, signal },
    );
    return { server, nodes: sortBy(nodes, 'name') };
  } catch (failure) {
    if (
      failure instanceof InputError ||
      failure instanceof TargetUnavailableError
    ) {
      return { server, fault: failure.message };
    }
    throw failure;
  }
}
