import { createHash, randomBytes } from 'node:crypto';
import { get, isEqual, minBy } from 'lodash';
import { z } from 'zod';
import { metadataShape } from '../kubernetes/decode';
import { StatusError } from '../kubernetes/errors';
import type { ApiObject, Resource } from '../kubernetes/objects';
import type { Store } from '../kubernetes/Store';
import { nodes } from '../workload/nodes';
import { nodeStatusOf } from '../workload/writeNodes';
import { servingRequest } from './certificates';
import { bindings } from './rbac';
import type { HostsCluster } from './types';

const requests: Resource = {
  group: 'certificates.k8s.io',
  version: 'v1',
  kind: 'CertificateSigningRequest',
  plural: 'certificatesigningrequests',
  namespaced: false,
  statusAlias: 'approval',
  strategy: {
    shape: {
      apiVersion: 'string',
      kind: 'string',
      metadata: metadataShape,
      spec: 'any',
      status: 'any',
    },
    admit: () => undefined,
    admitDelete: () => undefined,
    warnings: () => [],
  },
};
const core = { group: '', version: 'v1', namespaced: true };
const evictionSchema = z.object({ metadata: z.object({ name: z.string() }) });
const webReplicas = 2;

function suffix(): string {
  return randomBytes(3).toString('hex');
}

function hasCondition(object: ApiObject, type: string): boolean {
  const conditions: { type: string; status: string }[] =
    get(object, 'status.conditions') ?? [];
  return conditions.some(each => each.type === type && each.status === 'True');
}

function nodeNameOf(pod: ApiObject): string | undefined {
  return get(pod, 'spec.nodeName');
}

/** What one cluster holds: Nodes, their certificate requests, the token, a DaemonSet's Pods and those of `web`. */
export class ClusterObjects {
  areEvictionsBlocked = false;
  readonly store: Store;
  readonly resources: Resource[] = [
    nodes,
    requests,
    bindings,
    { ...core, kind: 'Secret', plural: 'secrets' },
    {
      ...core,
      kind: 'Pod',
      plural: 'pods',
      subresources: {
        eviction: { create: (pod, body) => this.#evict(pod, body) },
      },
    },
  ];

  constructor(store: Store) {
    this.store = store;
  }

  nodes(): ReturnType<HostsCluster['nodes']> {
    const approved = this.store
      .list(requests.kind)
      .filter(request => hasCondition(request, 'Approved'))
      .map((request): unknown => get(request, 'spec.username'));
    return this.store.list('Node').map(node => ({
      name: node.metadata.name,
      version: String(get(node, 'status.nodeInfo.kubeletVersion')),
      ready: hasCondition(node, 'Ready'),
      cordoned: Boolean(get(node, 'spec.unschedulable')),
      serving: approved.includes(`system:node:${node.metadata.name}`),
    }));
  }

  pods(): ReturnType<HostsCluster['pods']> {
    return this.store
      .list('Pod')
      .map(pod => ({ name: pod.metadata.name, node: nodeNameOf(pod) }));
  }

  hasNode(name: string): boolean {
    return Boolean(this.store.get('Node', undefined, name));
  }

  /** Registers the Node or reports its status. Without a version, it keeps the one it has. */
  report(name: string, ready: boolean, version?: string): void {
    const node = this.store.get('Node', undefined, name);
    const status = nodeStatusOf({
      name,
      ready,
      kubeletVersion: version
        ? `v${version}`
        : String(get(node, 'status.nodeInfo.kubeletVersion')),
      address: addressOf(name),
    });
    if (isEqual(status, node?.status)) return;
    const blank = { apiVersion: 'v1', kind: 'Node', metadata: { name } };
    this.store.seed({ ...(node ?? { ...blank, spec: {} }), status });
  }

  async requestCertificate(name: string): Promise<void> {
    this.store.seed({
      apiVersion: 'certificates.k8s.io/v1',
      kind: requests.kind,
      metadata: { name: `csr-${suffix()}` },
      spec: {
        request: btoa(await servingRequest(name, addressOf(name))),
        signerName: 'kubernetes.io/kubelet-serving',
        usages: ['digital signature', 'server auth'],
        username: `system:node:${name}`,
        groups: ['system:nodes', 'system:authenticated'],
      },
      status: {},
    });
  }

  /** `puppet.<secret>`, once a server has stored it. */
  token(): string | undefined {
    const stored = this.store.get(
      'Secret',
      'kube-system',
      'bootstrap-token-puppet',
    );
    const secret: string | undefined = get(stored, 'data.token-secret');
    return secret && `puppet.${atob(secret)}`;
  }

  setTokenSecret(secret: string): void {
    if (this.token() === `puppet.${secret}`) return;
    const object = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { namespace: 'kube-system', name: 'bootstrap-token-puppet' },
      type: 'bootstrap.kubernetes.io/token',
      data: { 'token-id': btoa('puppet'), 'token-secret': btoa(secret) },
    };
    this.store.seed(object);
  }

  /** Plays the controllers and the scheduler. */
  schedule(): void {
    const all = this.nodes();
    for (const pod of this.store.list('Pod')) {
      if (!this.hasNode(nodeNameOf(pod) ?? '')) this.store.remove(pod);
    }
    const count = (prefix: string, node?: string): number =>
      this.pods().filter(
        pod => pod.name.startsWith(prefix) && (!node || pod.node === node),
      ).length;
    for (const { name } of all) {
      if (count('kube-proxy', name) === 0)
        this.#startPod('kube-system', 'DaemonSet', 'kube-proxy', name);
    }
    const open = all.filter(node => node.ready && !node.cordoned);
    while (count('web') < webReplicas) {
      // From the end, where the names of workers usually sort.
      const node = minBy([...open].reverse(), ({ name }) => count('web', name));
      if (!node) return;
      this.#startPod('default', 'ReplicaSet', 'web', node.name);
    }
  }

  #startPod(
    namespace: string,
    kind: string,
    name: string,
    nodeName: string,
  ): void {
    const owner = { apiVersion: 'apps/v1', kind, name, uid: name };
    const metadata = {
      namespace,
      name: `${name}-${suffix()}`,
      ownerReferences: [{ ...owner, controller: true }],
    };
    this.store.seed({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata,
      spec: { nodeName, containers: [{ name, image: 'stand-in' }] },
      status: { phase: 'Running' },
    });
  }

  #evict(pod: ApiObject, body: unknown): object {
    const { name } = pod.metadata;
    if (evictionSchema.parse(body).metadata.name !== name)
      throw new StatusError(
        400,
        'name in URL does not match name in Eviction object',
      );
    if (this.areEvictionsBlocked && name.startsWith('web'))
      throw new StatusError(
        429,
        "Cannot evict pod as it would violate the pod's disruption budget.",
      );
    this.store.remove(pod);
    return { kind: 'Status', apiVersion: 'v1', status: 'Success', code: 201 };
  }
}

/** In the range that is set aside for benchmarks. Nothing calls it. */
function addressOf(name: string): string {
  const [third, fourth] = createHash('sha256').update(name).digest();
  return `198.18.${third}.${fourth}`;
}
