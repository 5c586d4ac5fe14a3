import type { ProviderDeclaration, StepDeclaration } from '../declarations';

export const puppetSteps = {
  verify: {
    id: 'cluster:puppet:verify',
    title: 'Verify access to the control repository',
    description:
      "Checks that the target's credentials work, and that the repository can take the change. Changes nothing.",
  },
  secrets: {
    id: 'cluster:puppet:secrets',
    title: 'Generate the CAs and the token',
    description:
      'Generates the four CAs, the service-account key and the bootstrap token, and keeps them encrypted. A repeat keeps the same ones.',
  },
  drain: {
    id: 'cluster:puppet:drain',
    title: 'Drain the leaving nodes',
    description:
      'Cordons the nodes that leave the cluster, and evicts their pods. Safe to repeat.',
  },
  commit: {
    id: 'cluster:puppet:commit',
    title: "Commit the hosts' data",
    description:
      "Writes each host's Hiera data, and pushes. A new version goes to the servers alone. Safe to repeat.",
  },
  upgradeNodes: {
    id: 'cluster:puppet:upgrade-nodes',
    title: 'Upgrade the nodes',
    description:
      'Once every server runs the new version, gives it to the nodes and to kube-proxy. Safe to repeat.',
  },
  removeNodes: {
    id: 'cluster:puppet:remove-nodes',
    title: 'Remove the nodes that have left',
    description:
      'Once Puppet has stopped Kubernetes on the leaving hosts, deletes their Nodes and their data. Safe to repeat.',
  },
  rotateToken: {
    id: 'cluster:puppet:rotate-token',
    title: 'Rotate the bootstrap token',
    description:
      'Generates a new bootstrap token, and commits it for every host. A repeat keeps the same one.',
  },
  adopt: {
    id: 'cluster:puppet:adopt',
    title: 'Record the cluster as managed',
    description:
      'Keeps the kubeconfig, and leaves the repository, the CAs and the hosts as they are. Safe to repeat.',
  },
  retire: {
    id: 'cluster:puppet:retire',
    title: 'Tell the hosts to stop Kubernetes',
    description:
      'Sets k8s::ensure to absent for every host, and pushes. Safe to repeat.',
  },
  removeData: {
    id: 'cluster:puppet:remove-data',
    title: "Remove the hosts' data",
    description:
      "Once the owner confirms that Puppet has run on every host, removes the cluster's data and secrets. Safe to repeat.",
  },
} as const satisfies Record<string, StepDeclaration>;

export const puppetDeclaration: ProviderDeclaration = {
  id: 'puppet',
  title: 'Puppet',
  stateFile: 'kubeconfig',
  operations: {
    create: [puppetSteps.verify, puppetSteps.secrets, puppetSteps.commit],
    update: [
      puppetSteps.verify,
      puppetSteps.drain,
      puppetSteps.commit,
      puppetSteps.upgradeNodes,
      puppetSteps.removeNodes,
    ],
    operate: [puppetSteps.verify, puppetSteps.rotateToken],
    adopt: [puppetSteps.verify, puppetSteps.adopt],
    release: [],
    delete: [puppetSteps.verify, puppetSteps.retire, puppetSteps.removeData],
  },
};

/** The `action` of an `operate` that replaces the bootstrap token. */
export const rotateTokenAction = 'rotate-token';
