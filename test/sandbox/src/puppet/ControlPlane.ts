import { rmSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import { join } from 'node:path';
import { omit } from 'lodash';
import { sort } from 'semver';
import { stringify } from 'yaml';
import { apiService, type ApiService } from '../kubernetes/apiService';
import { DataFolder } from '../kubernetes/DataFolder';
import { Store } from '../kubernetes/Store';
import { type Listener, listenOnLoopback } from '../loopback';
import type { KeyPair } from '../workload/types';
import {
  adminCertificate,
  newAuthority,
  servingCertificate,
} from './certificates';
import { ClusterObjects } from './ClusterObjects';
import type { ServerCatalog } from './compile';
import { groupOf, rulesOf } from './rbac';
import type { HostsCluster } from './types';

interface State {
  ca: KeyPair;
  serving: KeyPair;
  etcdMembers: number;
  /** The version that each server runs, by certname. */
  servers: Record<string, string>;
}

interface Cluster {
  state: State;
  objects: ClusterObjects;
  service: ApiService;
}

/** One control-plane URL: a port on loopback, and the cluster behind it, if any. */
export class ControlPlane {
  readonly port: number;
  readonly url: string;
  readonly #server: Server;
  readonly #listener: Listener;
  readonly #folder: string;
  #cluster?: Cluster;

  private constructor(server: Server, listener: Listener, dataDir: string) {
    this.port = listener.port;
    this.url = `https://127.0.0.1:${this.port}`;
    this.#server = server;
    this.#listener = listener;
    this.#folder = join(dataDir, `port-${this.port}`);
    server.on('connection', socket => this.isUp || socket.destroy());
    server.on('request', (request, response) =>
      this.#cluster?.service.app(request, response),
    );
    const state = new DataFolder(this.#folder).read<State>('state');
    if (state) this.#start(state);
  }

  /** Takes a free port if the preferred one is absent or taken. */
  static async open(dataDir: string, port?: number): Promise<ControlPlane> {
    // A client without a certificate may have a token.
    const server = createServer({
      requestCert: true,
      rejectUnauthorized: false,
    });
    const listener = await listenOnLoopback(server, port);
    return new ControlPlane(server, listener, dataDir);
  }

  get objects(): ClusterObjects | undefined {
    return this.#cluster?.objects;
  }

  get caCert(): string | undefined {
    return this.#cluster?.state.ca.cert;
  }

  get servers(): string[] {
    return Object.keys(this.#cluster?.state.servers ?? {});
  }

  /** The API answers once most of etcd's members run. */
  get isUp(): boolean {
    return this.servers.length * 2 > (this.#cluster?.state.etcdMembers ?? 0);
  }

  async addServer(certname: string, catalog: ServerCatalog): Promise<void> {
    const { version, etcdMembers } = catalog;
    if (!this.#cluster) {
      const ca = catalog.ca ?? (await newAuthority('CN=kube-ca'));
      const serving = await servingCertificate(ca);
      this.#start({ ca, serving, etcdMembers, servers: {} });
    }
    const servers = { ...this.#cluster?.state.servers, [certname]: version };
    this.#save({ servers, etcdMembers });
  }

  /** The cluster goes with its last server. */
  removeServer(certname: string): void {
    if (!this.servers.includes(certname)) return;
    this.#save({ servers: omit(this.#cluster?.state.servers, [certname]) });
    if (!this.isUp) this.#server.closeAllConnections();
    if (this.servers.length > 0) return;
    this.#cluster = undefined;
    rmSync(this.#folder, { recursive: true });
  }

  inspect(): HostsCluster | undefined {
    if (!this.#cluster) return undefined;
    const { state, objects, service } = this.#cluster;
    return {
      kubeconfig: () => this.#kubeconfig(state.ca),
      nodes: () => objects.nodes(),
      pods: () => objects.pods(),
      blockEvictions: isBlocked => {
        objects.areEvictionsBlocked = isBlocked;
      },
      setFaults: service.setFaults,
    };
  }

  stop(): Promise<void> {
    return this.#listener.stop();
  }

  #save(change: Partial<State>): void {
    if (!this.#cluster) return;
    const state = Object.assign(this.#cluster.state, change);
    new DataFolder(this.#folder).write('state', state);
  }

  #start(state: State): void {
    const objects = new ClusterObjects(
      new Store(new DataFolder(join(this.#folder, 'objects'))),
    );
    const service = apiService({
      store: objects.store,
      resources: objects.resources,
      rulesOf: group => rulesOf(objects.store, group),
      // A balancer could reach any server, so the oldest answers.
      get version(): object {
        const [oldest] = sort(Object.values(state.servers));
        const [major, minor] = oldest.split('.');
        return { major, minor, gitVersion: `v${oldest}` };
      },
      internalUser: 'system:apiserver',
      authenticate: request => groupOf(request, objects.token()),
    });
    this.#server.setSecureContext({ ...state.serving, ca: state.ca.cert });
    this.#cluster = { state, objects, service };
  }

  async #kubeconfig(ca: KeyPair): Promise<string> {
    const { cert, key } = await adminCertificate(ca);
    const name = 'stand-in';
    const cluster = {
      server: this.url,
      'certificate-authority-data': btoa(ca.cert),
    };
    const user = {
      'client-certificate-data': btoa(cert),
      'client-key-data': btoa(key),
    };
    return stringify(
      {
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': name,
        clusters: [{ name, cluster }],
        contexts: [{ name, context: { cluster: name, user: name } }],
        users: [{ name, user }],
      },
      { lineWidth: 0 },
    );
  }
}
