import { z } from 'zod';

const hostSchema = z.object({
  name: z.string(),
  /** Whether the cluster has a Node of that name. */
  isJoined: z.boolean(),
  isReady: z.boolean(),
  /** The kubelet's, such as `1.31.6`. */
  version: z.string().optional(),
});

export type HostState = z.infer<typeof hostSchema>;

export const revisionSchema = z.object({
  /** Slipway's newest commit, once the base branch holds it. */
  landed: z.string().optional(),
  /** Slipway's own CA, an adopted cluster's kubeconfig, or neither yet. */
  credentials: z.enum(['generated', 'attached', 'none']),
  /** While it does not, nothing is known of any host. */
  apiAnswers: z.boolean(),
  /** Of the server that answered, such as `1.31.6`. */
  apiVersion: z.string().optional(),
  /** The hosts that should be Nodes, and every other Node: a request's new hosts are not in the approved spec yet. */
  hosts: z.array(hostSchema),
});

export type Revision = z.infer<typeof revisionSchema>;

export function hostStateOf({ hosts }: Revision, name: string): HostState {
  const absent = { name, isJoined: false, isReady: false };
  return hosts.find(host => host.name === name) ?? absent;
}
