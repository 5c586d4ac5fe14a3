import { z } from 'zod';

export const machineRoleSchema = z.enum([
  'controlplane',
  'etcd',
  'worker',
  'salt-master',
]);

export type MachineRole = z.infer<typeof machineRoleSchema>;

export const machinePoolSchema = z.strictObject({
  name: z.string(),
  count: z.int().min(0).max(200),
  roles: z.array(machineRoleSchema).min(1),
  /** By name. */
  flavor: z.string(),
  /** By name, or by id where names repeat. */
  image: z.string(),
  zone: z.string().optional(),
  /** The size of a boot volume. Without it, the flavor's own disk is used. */
  diskGiB: z.int().positive().optional(),
});

export type MachinePool = z.infer<typeof machinePoolSchema>;

export const existingServerSchema = z.strictObject({
  /** The instance's name, which becomes the node's. */
  name: z.string(),
  roles: z.array(machineRoleSchema).min(1),
  /** Pinned by the plan, since names are not unique. */
  id: z.string().optional(),
  /** Pinned by the plan, for its cost. */
  flavor: z.string().optional(),
});

export type ExistingServer = z.infer<typeof existingServerSchema>;

export const machinesSchema = z.strictObject({
  /** The id of the subnet that the nodes are on. */
  subnet: z.string(),
  /** The id of an external network. With it, each server of a pool gets a floating IP. */
  floatingNetwork: z.string().optional(),
  /** Servers that are made for the cluster, and removed with it. */
  pools: z.array(machinePoolSchema).max(50).optional(),
  /** Servers that are there already. Slipway never removes them. */
  servers: z.array(existingServerSchema).max(500).optional(),
});

/** The `machines` of a cluster on OpenStack, alike for every provider there. */
export type Machines = z.infer<typeof machinesSchema>;
