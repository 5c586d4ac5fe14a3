import { randomUUID, X509Certificate } from 'node:crypto';
import type { TLSSocket } from 'node:tls';
import { cloneDeep, get, set } from 'lodash';
import { z } from 'zod';
import type { GcpInstance } from '../gcp/types';
import { apiService, type ApiService } from '../kubernetes/apiService';
import type { Store } from '../kubernetes/Store';
import { ClusterObjects } from '../puppet/ClusterObjects';
import { sign } from './certificates';
import { Infrastructure, isRunning } from './infrastructure';
import { isApproved, Kubelets, nodeNameOf, requestKind } from './Kubelets';
import { operatorResources, reportOperators } from './operators';
import type { Blueprint, Cloud, OpenShiftCluster } from './types';

const verbsOf: Record<string, string[] | undefined> = {
  'system:masters': ['*'],
  'system:cluster-admins': ['*'],
  'system:cluster-readers': ['get', 'list', 'watch'],
};

const clientRequestSchema = z.object({
  signerName: z.literal('kubernetes.io/kube-apiserver-client'),
  request: z.string(),
  expirationSeconds: z
    .int()
    .min(600)
    .default(30 * 86_400),
});

/** The cluster that comes up on whichever instances boot with a blueprint's Ignition files. */
export class Cluster {
  readonly blueprint: Blueprint;
  readonly service: ApiService;
  /** What it waits for. */
  hindrance?: string = 'no machine has booted';
  readonly #infrastructure: Infrastructure;
  readonly #objects: ClusterObjects;
  readonly #kubelets: Kubelets;

  constructor(gcp: Cloud, blueprint: Blueprint, store: Store) {
    this.blueprint = blueprint;
    this.#infrastructure = new Infrastructure(gcp, blueprint);
    this.#objects = new ClusterObjects(store);
    this.#kubelets = new Kubelets(store);
    const core = { group: '', version: 'v1', namespaced: true };
    this.service = apiService({
      store,
      resources: [
        ...this.#objects.resources,
        ...operatorResources,
        { ...core, kind: 'ConfigMap', plural: 'configmaps' },
      ],
      rulesOf: group => [
        { apiGroups: ['*'], resources: ['*'], verbs: verbsOf[group] ?? [] },
      ],
      version: { major: '1', minor: '35', gitVersion: 'v1.35.0+stand-in' },
      internalUser: 'system:apiserver',
      authenticate: request => this.#groupOf(request.socket as TLSSocket),
    });
  }

  /** The API answers while most of etcd's members run. */
  get isUp(): boolean {
    const { phase, masters } = this.blueprint;
    const running = this.#infrastructure.machines('master').filter(isRunning);
    return phase !== 'waiting' && running.length * 2 > masters;
  }

  get isGone(): boolean {
    return (
      this.blueprint.phase !== 'waiting' &&
      this.#infrastructure.machines('master').length === 0
    );
  }

  async advance(degraded?: string): Promise<void> {
    const { blueprint } = this;
    if (blueprint.phase === 'waiting') this.#bootstrap();
    if (!this.isUp) return;
    await this.#kubelets.advance(
      this.#infrastructure.machines('master'),
      this.#infrastructure.machines('worker'),
    );
    await this.#signClientRequests();
    this.#objects.schedule();
    this.hindrance = this.#ingressHindrance();
    if (!this.hindrance) blueprint.phase = 'installed';
    reportOperators(this.#objects.store, {
      release: blueprint.release,
      isInstalled: blueprint.phase === 'installed',
      hindrance: this.hindrance,
      degraded,
    });
  }

  inspect(): OpenShiftCluster {
    const objects = this.#objects;
    return {
      nodes: () => objects.nodes(),
      pods: () => objects.pods(),
      blockEvictions: isBlocked => {
        objects.areEvictionsBlocked = isBlocked;
      },
      setFaults: this.service.setFaults,
      renew: node => this.#kubelets.askToServe(this.#find(node), randomUUID()),
      pending: () =>
        objects.store
          .list(requestKind)
          .filter(request => !isApproved(request))
          .map(({ metadata }) => metadata.name),
    };
  }

  #find(node: string): GcpInstance {
    const instance = (['master', 'worker'] as const)
      .flatMap(role => this.#infrastructure.machines(role))
      .find(each => nodeNameOf(each) === node);
    if (!instance) throw new Error(`No instance runs the Node ${node}.`);
    return instance;
  }

  #bootstrap(): void {
    this.hindrance = this.#infrastructure.bootstrapHindrance();
    if (this.hindrance) return;
    this.#infrastructure.makeOwnResources();
    const progress = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { namespace: 'kube-system', name: 'bootstrap' },
      data: { status: 'complete' },
    };
    this.#objects.store.seed(progress);
    this.blueprint.phase = 'bootstrapped';
  }

  #ingressHindrance(): string | undefined {
    const { routers, phase } = this.blueprint;
    if (!routers) return 'the routers do not listen on the host network';
    const ready = this.#objects.nodes().filter(node => node.ready);
    const hosts = this.#infrastructure
      .machines(routers)
      .filter(machine =>
        ready.some(({ name }) => name === nodeNameOf(machine)),
      );
    if (hosts.length === 0) return `no ${routers} is ready to run a router`;
    // Following the whole path at every move would keep an idle sandbox busy.
    return phase === 'installed'
      ? undefined
      : this.#infrastructure.ingressHindrance(hosts);
  }

  async #signClientRequests(): Promise<void> {
    const { store } = this.#objects;
    for (const request of store.list(requestKind)) {
      if (!isApproved(request) || get(request, 'status.certificate')) continue;
      const spec = clientRequestSchema.safeParse(request.spec).data;
      if (!spec) continue;
      const certificate = await sign(
        this.blueprint.signer,
        atob(spec.request),
        Date.now() + spec.expirationSeconds * 1000,
      );
      store.put(
        set(cloneDeep(request), 'status.certificate', btoa(certificate)),
      );
    }
  }

  /** A caller is known by its group alone. */
  #groupOf(socket: TLSSocket): string | undefined {
    const { raw, subject } = socket.getPeerCertificate();
    if (!raw) return undefined;
    const certificate = new X509Certificate(raw);
    const { publicKey } = new X509Certificate(this.blueprint.signer.cert);
    return certificate.verify(publicKey) &&
      Date.parse(certificate.validTo) > Date.now()
      ? String(subject.O)
      : undefined;
  }
}
