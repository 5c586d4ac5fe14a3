import { z } from 'zod';
import type { ProviderDeclaration, StepDeclaration } from '../declarations';
import { machinesSchema } from '../openstack/machines';

export const mirantisSteps = {
  verify: {
    id: 'cluster:mirantis:verify',
    title: 'Verify access to the project and the model',
    description:
      "Checks that the target's credentials work, and that the model can take the change. Changes nothing.",
  },
  machines: {
    id: 'cluster:mirantis:machines',
    title: 'Prepare the machines',
    description:
      "Makes the Salt Master's and the nodes' servers that are missing. Safe to repeat.",
  },
  commit: {
    id: 'cluster:mirantis:commit',
    title: 'Commit the cloud provider to the model',
    description:
      "Sets the ten parameters in the cluster's kubernetes/init.yml, and pushes. Safe to repeat.",
  },
  adopt: {
    id: 'cluster:mirantis:adopt',
    title: 'Record the cluster as managed',
    description:
      'Notes the cluster in the ledger, and leaves the model and the servers as they are. Safe to repeat.',
  },
  removeMachines: {
    id: 'cluster:mirantis:remove-machines',
    title: 'Remove the machines',
    description:
      'Removes what Slipway made in OpenStack, and no other server. Safe to repeat.',
  },
  removeKeys: {
    id: 'cluster:mirantis:remove-keys',
    title: 'Take the cloud provider out of the model',
    description:
      "Removes the ten parameters from the cluster's kubernetes/init.yml, and pushes. Safe to repeat.",
  },
} as const satisfies Record<string, StepDeclaration>;

export const mirantisDeclaration: ProviderDeclaration = {
  id: 'mirantis',
  title: 'Mirantis MCP',
  operations: {
    create: [
      mirantisSteps.verify,
      mirantisSteps.machines,
      mirantisSteps.commit,
    ],
    update: [mirantisSteps.verify, mirantisSteps.commit],
    adopt: [mirantisSteps.verify, mirantisSteps.adopt],
    release: [],
    delete: [
      mirantisSteps.verify,
      mirantisSteps.removeMachines,
      mirantisSteps.removeKeys,
    ],
  },
};

export const mirantisSpecSchema = z.strictObject({
  /** Each defaults to that of `machines`. The target supplies the other eight. */
  _param: z
    .strictObject({
      kubernetes_openstack_provider_lbaas_subnet_id: z.string().optional(),
      kubernetes_openstack_provider_floating_net_id: z.string().optional(),
    })
    .default({}),
  /**
   * One Salt Master, and the model's control (`controlplane`, `etcd`) and compute
   * (`worker`) nodes. The servers of pools get the names that the model expects.
   */
  machines: machinesSchema,
  /** Pinned by the plan: the instance names that the model expects. */
  names: z
    .strictObject({
      saltMaster: z.array(z.string()),
      control: z.array(z.string()),
      compute: z.array(z.string()),
    })
    .optional(),
  /** Whether Kubernetes already runs on the machines. Git holds no record of that. */
  deployed: z.boolean().default(false),
});

/** A cluster of an MCP model. Its name is its folder in `classes/cluster`. */
export type MirantisSpec = z.infer<typeof mirantisSpecSchema>;
