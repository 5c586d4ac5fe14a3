import type { Problem } from '@slipway/plugin-cluster-common';
import type { WorkloadNode } from './nodes';

/** A Nova server that should be a node. Without its id, any `openstack://` provider id passes. */
export type Instance = { name: string; id?: string };

interface Matching {
  pairs: { instance: Instance; node: WorkloadNode }[];
  missing: Instance[];
  extra: WorkloadNode[];
}

interface Check extends Pick<Problem, 'code' | 'advice' | 'whoseMove'> {
  condition: string;
  says: string;
  find: (matching: Matching) => string[];
}

const uninitializedTaint = 'node.cloudprovider.kubernetes.io/uninitialized';

/** The region is there only if the controller runs with `OS_CCM_REGIONAL`. */
function serverIdOf({ providerId }: WorkloadNode): string | undefined {
  return providerId?.match(/^openstack:\/\/[^/]*\/([^/]+)$/)?.[1].toLowerCase();
}

/** By name, then by id, so that a misnamed node is one problem and not two. */
export function matchNodes(
  nodes: WorkloadNode[],
  instances: Instance[],
): Matching {
  const names = new Set(instances.map(({ name }) => name));
  const byName = new Map(nodes.map(node => [node.name, node]));
  const misnamedById = new Map(
    nodes
      .filter(node => !names.has(node.name))
      .map(node => [serverIdOf(node), node]),
  );
  const unmatched = new Set(nodes);
  const pairs: Matching['pairs'] = [];
  const missing: Instance[] = [];
  for (const instance of instances) {
    const node =
      byName.get(instance.name) ??
      (instance.id && misnamedById.get(instance.id.toLowerCase()));
    if (node && unmatched.delete(node)) pairs.push({ instance, node });
    else missing.push(instance);
  }
  return { pairs, missing, extra: [...unmatched] };
}

function nodesWhere(test: (node: WorkloadNode) => boolean): Check['find'] {
  return ({ pairs }) =>
    pairs.filter(({ node }) => test(node)).map(({ node }) => node.name);
}

/** Causes come before their effects: the first failure becomes the status message. */
export const checks: Check[] = [
  {
    code: 'node-missing',
    condition: 'Nodes',
    says: 'Not joined',
    advice:
      "Wait for the deployment to finish. If it has, read the kubelet's log on the instance.",
    whoseMove: 'owner',
    find: ({ missing }) => missing.map(({ name }) => name),
  },
  {
    code: 'node-misnamed',
    condition: 'Node names',
    says: 'Not named as their instances',
    advice:
      "The cloud provider finds an instance by the node's name. Set the kubelet's hostname override to the instance's name, or rename the instance.",
    whoseMove: 'owner',
    find: ({ pairs }) =>
      pairs
        .filter(({ node, instance }) => node.name !== instance.name)
        .map(({ node, instance }) => `${node.name} (is ${instance.name})`),
  },
  {
    code: 'node-uninitialized',
    condition: 'Cloud provider',
    says: 'Not initialized by the cloud controller',
    advice: `Read the log of openstack-cloud-controller-manager, and check the credentials in its cloud.conf. Removing the taint ${uninitializedTaint} by hand only hides the fault.`,
    whoseMove: 'platform',
    find: nodesWhere(({ taints }) => taints.includes(uninitializedTaint)),
  },
  {
    code: 'provider-id-missing',
    condition: 'Cloud provider',
    says: 'No provider id',
    advice:
      'The node registered without the OpenStack cloud provider. Turn it on for the kubelet, then delete the Node object and restart the kubelet.',
    whoseMove: 'owner',
    find: nodesWhere(
      ({ providerId, taints }) =>
        !providerId && !taints.includes(uninitializedTaint),
    ),
  },
  {
    code: 'provider-id-foreign',
    condition: 'Cloud provider',
    says: "A provider id that is not OpenStack's",
    advice:
      'Another cloud controller got there first, and a provider id cannot be changed. Turn that controller off, then delete the Node object and restart the kubelet.',
    whoseMove: 'owner',
    find: nodesWhere(node => Boolean(node.providerId) && !serverIdOf(node)),
  },
  {
    code: 'provider-id-wrong',
    condition: 'Cloud provider',
    says: 'The provider id of another instance',
    advice:
      "The node is left from an earlier instance of that name, or the kubeconfig is another cluster's. Delete the Node object and restart the kubelet, or attach the right kubeconfig.",
    whoseMove: 'owner',
    find: ({ pairs }) =>
      pairs
        .filter(({ node, instance }) => {
          const id = serverIdOf(node);
          return id && instance.id && id !== instance.id.toLowerCase();
        })
        .map(({ node }) => node.name),
  },
  {
    code: 'node-not-ready',
    condition: 'Nodes',
    says: 'Not ready',
    advice:
      'Check that the instance runs, and read the conditions in "kubectl describe node".',
    whoseMove: 'owner',
    find: nodesWhere(({ ready }) => !ready),
  },
  {
    code: 'node-stale',
    condition: 'Node names',
    says: "Not among the cluster's instances",
    advice:
      'A node that registers under a new name leaves its old one behind. Drain these and remove them with "kubectl delete node".',
    whoseMove: 'owner',
    find: ({ extra }) => extra.map(({ name }) => name),
  },
];
