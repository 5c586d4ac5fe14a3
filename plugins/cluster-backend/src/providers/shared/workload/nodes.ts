import { InputError } from '@backstage/errors';
import { sortBy } from 'lodash';
import { z } from 'zod';
import {
  type CallOptions,
  UntrustedApi,
} from '../../../connectors/kubernetes/UntrustedApi';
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
  /** Host names and addresses, as the kubelet itself reports them. */
  addresses?: string[];
};

/** The nodes by name, or why they cannot be read. */
export type NodeReading =
  | { server: string; authority?: string; nodes: WorkloadNode[] }
  | { server?: string; authority?: string; fault: string };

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
        addresses: z.array(z.object({ address: textSchema })).nullish(),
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
    addresses: status?.addresses?.map(({ address }) => address),
  }));

/** By name. */
export async function listNodes(api: UntrustedApi): Promise<WorkloadNode[]> {
  return sortBy(await api.list('/api/v1/nodes', nodeSchema), 'name');
}

/** One cluster's trouble is not its target's, so it is told and not thrown. Any other failure is thrown on. */
export function faultOf(failure: unknown): string {
  if (
    failure instanceof InputError ||
    failure instanceof TargetUnavailableError
  ) {
    return failure.message;
  }
  throw failure;
}

/** The server is checked each time, since the target may no longer allow it. */
export async function readNodes(
  kubeconfig: string,
  options: CallOptions & { allowedServers: AllowedServers },
): Promise<NodeReading> {
  let api: UntrustedApi | undefined;
  try {
    api = new UntrustedApi(
      endpointOf(kubeconfig, options.allowedServers),
      options,
    );
    const { server, authority } = api;
    return { server, authority, nodes: await listNodes(api) };
  } catch (failure) {
    const { server, authority } = api ?? {};
    return { server, authority, fault: faultOf(failure) };
  }
}
