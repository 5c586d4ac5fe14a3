import { createHash } from 'node:crypto';
import { get, isEqual } from 'lodash';
import type { GcpInstance } from '../gcp/types';
import type { ApiObject } from '../kubernetes/objects';
import type { Store } from '../kubernetes/Store';
import { nodeStatusOf } from '../workload/writeNodes';
import { newRequest } from './certificates';
import { isRunning } from './infrastructure';

export const requestKind = 'CertificateSigningRequest';

const operator = 'openshift-machine-config-operator';

export function isApproved(request: ApiObject | undefined): boolean {
  const conditions: { type: string }[] =
    get(request, 'status.conditions') ?? [];
  return conditions.some(({ type }) => type === 'Approved');
}

function dnsNameOf({ name, project }: GcpInstance): string {
  return `${name}.c.${project}.internal`;
}

/** A host name has at most 63 characters. */
export function nodeNameOf(instance: GcpInstance): string {
  const dnsName = dnsNameOf(instance);
  return dnsName.length > 63 ? instance.name : dnsName;
}

function requestNameOf({ id }: GcpInstance, purpose: string): string {
  const hash = createHash('md5').update(`${id} ${purpose}`).digest('hex');
  return `csr-${hash.slice(0, 8)}`;
}

/** The kubelets of one cluster's machines. */
export class Kubelets {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Each makes one move. The bootstrap machine approves the masters' first requests. */
  async advance(masters: GcpInstance[], workers: GcpInstance[]): Promise<void> {
    const running = [...masters, ...workers].filter(isRunning);
    for (const instance of running) {
      const isMaster = masters.includes(instance);
      const client = this.#request(instance, 'client');
      if (!client) {
        await this.#askAsClient(instance, isMaster);
      } else if (isApproved(client)) {
        this.#report(instance);
        if (!this.#request(instance, 'serving')) {
          await this.askToServe(instance, 'serving', isMaster);
        }
      }
    }
    const names = running.map(nodeNameOf);
    for (const node of this.#store.list('Node')) {
      const { name } = node.metadata;
      if (names.includes(name)) continue;
      this.#setStatus(node, {
        conditions: [{ type: 'Ready', status: 'Unknown' }],
      });
    }
  }

  async askToServe(
    instance: GcpInstance,
    purpose: string,
    isPreapproved = false,
  ): Promise<string> {
    const username = `system:node:${nodeNameOf(instance)}`;
    const { request } = await newRequest(username, 'system:nodes', [
      { type: 'dns', value: dnsNameOf(instance) },
      { type: 'ip', value: instance.internalIp },
    ]);
    return this.#file(requestNameOf(instance, purpose), isPreapproved, {
      request: btoa(request),
      signerName: 'kubernetes.io/kubelet-serving',
      usages: ['digital signature', 'server auth'],
      username,
      groups: ['system:nodes', 'system:authenticated'],
    });
  }

  async #askAsClient(
    instance: GcpInstance,
    isPreapproved: boolean,
  ): Promise<void> {
    const user = `system:node:${nodeNameOf(instance)}`;
    const { request } = await newRequest(user, 'system:nodes');
    this.#file(requestNameOf(instance, 'client'), isPreapproved, {
      request: btoa(request),
      signerName: 'kubernetes.io/kube-apiserver-client-kubelet',
      usages: ['digital signature', 'client auth'],
      username: `system:serviceaccount:${operator}:node-bootstrapper`,
      groups: [
        'system:serviceaccounts',
        `system:serviceaccounts:${operator}`,
        'system:authenticated',
      ],
    });
  }

  #request(instance: GcpInstance, purpose: string): ApiObject | undefined {
    const name = requestNameOf(instance, purpose);
    return this.#store.get(requestKind, undefined, name);
  }

  #file(name: string, isPreapproved: boolean, spec: object): string {
    const conditions = [{ type: 'Approved', status: 'True' }];
    this.#store.seed({
      apiVersion: 'certificates.k8s.io/v1',
      kind: requestKind,
      metadata: { name },
      spec,
      status: isPreapproved ? { conditions } : {},
    });
    return name;
  }

  #report(instance: GcpInstance): void {
    const { project, zone, internalIp: address } = instance;
    const name = nodeNameOf(instance);
    const node = this.#store.get('Node', undefined, name) ?? {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name },
      spec: { providerID: `gce://${project}/${zone}/${instance.name}` },
    };
    const kubeletVersion = 'v1.35.0+stand-in';
    this.#setStatus(node, nodeStatusOf({ name, kubeletVersion, address }));
  }

  #setStatus(node: ApiObject, status: object): void {
    if (!isEqual(node.status, status)) this.#store.seed({ ...node, status });
  }
}
