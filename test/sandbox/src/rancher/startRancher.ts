import { createServer } from 'node:https';
import { join } from 'node:path';
import express from 'express';
import { stringify } from 'yaml';
import { apiService, type ServerFaults } from '../kubernetes/apiService';
import { issueToken, loadCredentials, userOf } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import { apiVersionOf, type ApiObject } from '../kubernetes/objects';
import { Store } from '../kubernetes/Store';
import { listenOnLoopback } from '../loopback';
import { resources } from './admission';
import { Api } from './Api';
import { existingCluster } from './existingCluster';
import {
  RancherController,
  type RancherControllerOptions,
} from './RancherController';
import { drivers, releases } from './types';

export interface RancherOptions extends Omit<
  RancherControllerOptions,
  'kubeconfig'
> {
  /** Keeps the state and the port. Without it, state is kept in memory. */
  dataDir?: string;
  /** Starts a new Rancher with `tools`, a cluster that somebody else made. */
  existingCluster?: boolean;
}

export interface Rancher {
  /** YAML, for the management cluster, as Rancher's own page gives it. */
  kubeconfig: string;
  releases: string[];
  /** With every right, and feels no faults. */
  api: Api;
  /** The objects of a kind, once the controller has nothing left to do. */
  settled(kind: 'Cluster' | 'OpenstackConfig' | 'Secret'): Promise<ApiObject[]>;
  /** Replaces the previous faults. */
  setFaults(faults: ServerFaults): void;
  stop(): Promise<void>;
}

const controllerUser = 'system:rancher';
const tokenMs = 365 * 86_400_000;

/** Starts a stand-in for Rancher's Kubernetes API, its proxy to each cluster and its controllers, on loopback. */
export async function startRancher(options: RancherOptions): Promise<Rancher> {
  const { dataDir, workloads } = options;
  const folder = dataDir ? new DataFolder(dataDir) : undefined;
  const store = new Store(
    dataDir ? new DataFolder(join(dataDir, 'objects')) : undefined,
  );
  const credentials = await loadCredentials(folder);
  if (!folder?.read('seeded')) {
    store.seed({
      apiVersion: apiVersionOf(drivers),
      kind: drivers.kind,
      metadata: { name: 'openstack' },
      spec: { active: true },
    });
    if (options.existingCluster)
      existingCluster(options.password).forEach(object => store.seed(object));
    folder?.write('seeded', true);
  }

  const service = apiService({
    store,
    resources,
    authenticate: request => userOf(credentials, request.get('Authorization')),
    rulesOf: () => [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }],
    version: { major: '1', minor: '33', gitVersion: 'v1.33.0+stand-in' },
    internalUser: controllerUser,
  });
  async function nodesOf(id: string): Promise<object | undefined> {
    if (!(await workloads.names()).includes(id)) return undefined;
    return new Api((await workloads.ensure(id)).kubeconfig).call(
      'GET',
      '/api/v1/nodes',
    );
  }
  const app = express()
    .use('/k8s/clusters/local', service.app)
    .get('/k8s/clusters/:id/api/v1/nodes', (request, response) => {
      if (!userOf(credentials, request.get('Authorization'))) {
        response.sendStatus(401);
        return;
      }
      nodesOf(request.params.id).then(
        nodes => (nodes ? response.json(nodes) : response.sendStatus(503)),
        () => response.sendStatus(503),
      );
    });
  const listener = await listenOnLoopback(
    createServer({ key: credentials.key, cert: credentials.cert }, app),
    folder?.read<number>('port'),
  );
  folder?.write('port', listener.port);

  const kubeconfigOf = (user: string): string =>
    stringify(
      {
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'local',
        contexts: [
          { name: 'local', context: { cluster: 'local', user: 'local' } },
        ],
        clusters: [
          {
            name: 'local',
            cluster: {
              server: `https://127.0.0.1:${listener.port}/k8s/clusters/local`,
              'certificate-authority-data': Buffer.from(
                credentials.ca,
              ).toString('base64'),
            },
          },
        ],
        users: [
          {
            name: 'local',
            user: {
              token: issueToken(credentials, user, Date.now() + tokenMs),
            },
          },
        ],
      },
      { lineWidth: 0 },
    );
  const kubeconfig = kubeconfigOf(controllerUser);
  const controller = new RancherController({ ...options, kubeconfig });

  return {
    kubeconfig: kubeconfigOf('slipway'),
    releases,
    api: new Api(kubeconfig),
    async settled(kind): Promise<ApiObject[]> {
      await controller.idle();
      return store.list(kind);
    },
    setFaults: service.setFaults,
    async stop(): Promise<void> {
      await controller.stop();
      await listener.stop();
    },
  };
}
