import {
  CoreV1Api,
  KubeConfig,
  PatchStrategy,
  setHeaderOptions,
  type V1NodeStatus,
} from '@kubernetes/client-node';
import type { NodeDescription } from './types';

export function nodeStatusOf(node: NodeDescription): object {
  const { name, ready = true, kubeletVersion, address } = node;
  const conditions: V1NodeStatus['conditions'] = [
    ready
      ? { type: 'Ready', status: 'True', reason: 'KubeletReady' }
      : { type: 'Ready', status: 'False', reason: 'KubeletNotReady' },
  ];
  return {
    conditions,
    addresses: [
      ...(address ? [{ type: 'InternalIP', address }] : []),
      { type: 'Hostname', address: name },
    ],
    nodeInfo: {
      kubeletVersion,
      kubeProxyVersion: kubeletVersion,
      architecture: 'amd64',
      operatingSystem: 'linux',
      osImage: 'Stand-in',
      bootID: '',
      containerRuntimeVersion: '',
      kernelVersion: '',
      machineID: '',
      systemUUID: '',
    },
  };
}

/** Plays the kubelets: leaves an API server, real or not, with exactly these nodes. */
export async function writeNodes(
  kubeconfig: string | KubeConfig,
  nodes: NodeDescription[],
): Promise<void> {
  const config = typeof kubeconfig === 'string' ? new KubeConfig() : kubeconfig;
  if (typeof kubeconfig === 'string') config.loadFromString(kubeconfig);
  const api = config.makeApiClient(CoreV1Api);
  const merge = setHeaderOptions('Content-Type', PatchStrategy.MergePatch);

  const kept = new Set<string>();
  for (const { metadata, spec } of (await api.listNode()).items) {
    const name = metadata?.name ?? '';
    const wanted = nodes.find(node => node.name === name);
    // A provider id cannot be changed once it is set.
    if (wanted && (!spec?.providerID || spec.providerID === wanted.providerID))
      kept.add(name);
    else await api.deleteNode({ name });
  }

  for (const node of nodes) {
    const { name, labels, providerID, taints = null } = node;
    const status = nodeStatusOf(node);
    if (!kept.has(name)) await api.createNode({ body: { metadata: { name } } });
    await api.patchNodeStatus({ name, body: { status } }, merge);
    // A real server gives a new node the taint `not-ready`, which this takes off.
    await api.patchNode(
      { name, body: { metadata: { labels }, spec: { providerID, taints } } },
      merge,
    );
  }
}
