import { z } from 'zod';
import type { ProviderDeclaration, StepDeclaration } from '../declarations';
import { machinesSchema } from '../openstack/machines';
import { jsonObjectSchema } from '../schemas/json';

export const rancherSteps = {
  verify: {
    id: 'cluster:rancher:verify',
    title: 'Verify access to Rancher',
    description:
      "Checks that the target's credentials work and hold the rights that the request needs. Changes nothing.",
  },
  apply: {
    id: 'cluster:rancher:apply',
    title: 'Create the cluster in Rancher',
    description:
      'Writes the Cluster, its Secrets and its machine configs as the approved plan says. Safe to repeat.',
  },
  change: {
    id: 'cluster:rancher:change',
    title: 'Change the cluster in Rancher',
    description:
      'Makes the approved changes in the live Cluster, and keeps everything else in it. Safe to repeat.',
  },
  mark: {
    id: 'cluster:rancher:mark',
    title: 'Mark the cluster as managed',
    description:
      "Puts Slipway's mark on the Cluster, and leaves its spec as it is. Safe to repeat.",
  },
  delete: {
    id: 'cluster:rancher:delete',
    title: 'Delete the cluster in Rancher',
    description:
      'Deletes the Cluster that the plan was made for, and no other of its name. Safe to repeat.',
  },
} as const satisfies Record<string, StepDeclaration>;

export const rancherDeclaration: ProviderDeclaration = {
  id: 'rancher',
  title: 'Rancher',
  operations: {
    create: [rancherSteps.verify, rancherSteps.apply],
    update: [rancherSteps.verify, rancherSteps.change],
    adopt: [rancherSteps.verify, rancherSteps.mark],
    release: [],
    delete: [rancherSteps.verify, rancherSteps.delete],
  },
};

/** The values of `spec.rkeConfig.machineGlobalConfig.cni`. The first is RKE2's default. */
export const rancherNetworkPlugins = [
  'canal',
  'calico',
  'cilium',
  'flannel',
] as const;

export const rancherSpecSchema = z.strictObject({
  /** The provisioning Cluster's, less its machine pools and whatever can hold a credential. */
  spec: jsonObjectSchema.default({}),
  /** Pools only, since Rancher makes every server. */
  machines: machinesSchema,
  /** The five groups of the cloud provider's options. */
  cloudProvider: jsonObjectSchema.optional(),
});

/** An RKE2 cluster that Rancher builds on OpenStack. */
export type RancherSpec = z.infer<typeof rancherSpecSchema>;
