import type { ProviderDeclaration, StepDeclaration } from '../declarations';

export const rkeSteps = {
  verify: {
    id: 'cluster:rke:verify',
    title: 'Verify access to the project',
    description:
      "Checks that the target's credentials work and that its rke program runs. Changes nothing.",
  },
  machines: {
    id: 'cluster:rke:machines',
    title: 'Make the machines',
    description:
      'Makes the security group, ports, servers and floating IPs that are missing. Safe to repeat.',
  },
  up: {
    id: 'cluster:rke:up',
    title: 'Run rke up',
    description:
      'Brings the nodes to the approved cluster.yml, and keeps the state file encrypted. Safe to repeat.',
  },
  trim: {
    id: 'cluster:rke:trim',
    title: 'Remove the surplus machines',
    description:
      'Removes the servers that Slipway made and that are no longer nodes. Safe to repeat.',
  },
  adopt: {
    id: 'cluster:rke:adopt',
    title: 'Take over the state file',
    description:
      'Keeps the state file for later runs, and leaves the cluster as it is. Safe to repeat.',
  },
  remove: {
    id: 'cluster:rke:remove',
    title: 'Run rke remove',
    description: 'Takes Kubernetes off the nodes. Safe to repeat.',
  },
  removeMachines: {
    id: 'cluster:rke:remove-machines',
    title: 'Remove the machines',
    description:
      'Removes what Slipway made in OpenStack, and no other server. Safe to repeat.',
  },
} as const satisfies Record<string, StepDeclaration>;

export const rkeDeclaration: ProviderDeclaration = {
  id: 'rke',
  title: 'RKE',
  stateFile: 'cluster.rkestate',
  operations: {
    create: [rkeSteps.verify, rkeSteps.machines, rkeSteps.up],
    update: [rkeSteps.verify, rkeSteps.machines, rkeSteps.up, rkeSteps.trim],
    adopt: [rkeSteps.verify, rkeSteps.adopt],
    release: [],
    delete: [rkeSteps.verify, rkeSteps.remove, rkeSteps.removeMachines],
  },
};

/** The values of `network.plugin`. The first is RKE's default. */
export const rkeNetworkPlugins = [
  'canal',
  'calico',
  'flannel',
  'weave',
  'none',
] as const;
