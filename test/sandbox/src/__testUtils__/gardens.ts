import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { cloneDeep, set } from 'lodash';
import { parse } from 'yaml';
import {
  startGarden,
  type Garden,
  type GardenOptions,
} from '../gardener/startGarden';
import type { Generation } from '../gardener/types';

export const core = '/apis/core.gardener.cloud/v1beta1';

/** A plain HTTPS client that trusts only the kubeconfig's CA. */
export function clientFor(kubeconfig: string) {
  const { clusters, contexts, users } = parse(kubeconfig);
  const { server, 'certificate-authority-data': ca } = clusters[0].cluster;
  const shoots = `${core}/namespaces/${contexts[0].context.namespace}/shoots`;

  /** A path that does not start with /api is relative to the project's Shoots. */
  function open(method: string, path: string, body?: unknown) {
    const payload = JSON.stringify(body) ?? '';
    const headers = {
      Authorization: `Bearer ${users[0].user.token}`,
      'Content-Type':
        method === 'PATCH'
          ? 'application/merge-patch+json'
          : 'application/json',
      'Content-Length': Buffer.byteLength(payload),
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const url = server + (path.startsWith('/api') ? path : shoots + path);
      request(
        url,
        { method, headers, ca: Buffer.from(ca, 'base64'), agent: false },
        resolve,
      )
        .on('error', reject)
        .end(payload);
    });
  }

  async function send(method: string, path: string, body?: unknown) {
    const response = await open(method, path, body);
    return {
      code: response.statusCode,
      warning: response.headers.warning,
      body: JSON.parse(await text(response)),
    };
  }

  async function until(name: string, wanted: (shoot: any) => unknown) {
    for (;;) {
      const { body } = await send('GET', `/${name}`);
      if (wanted(body)) return body;
      await sleep(10);
    }
  }

  return { open, send, until };
}

export async function eventsOf(response: IncomingMessage) {
  return (await text(response))
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
}

/** Gives a starter of gardens, all of which stop when the file's tests end. */
export function gardensUnderTest() {
  const started: Garden[] = [];
  afterAll(() => Promise.all(started.map(garden => garden.stop())));
  return async (options: Partial<GardenOptions> = {}) => {
    const garden = await startGarden({
      generation: 'v1.107',
      reconcile: false,
      operationMs: 200,
      ...options,
    });
    started.push(garden);
    return { garden, ...clientFor(garden.kubeconfig()) };
  };
}

/** A Shoot that the generation accepts, with `changes` set by path. */
export function aShoot(
  changes: Record<string, unknown> = {},
  generation: Generation = 'v1.107',
) {
  const [name, region, version, type, zone] =
    generation === 'v1.107'
      ? ['pluscloudopen-hire', 'RegionOne', '1.30.8', 'SCS-2V:4:100', 'nova']
      : ['openstack', 'prod1', '1.35.4', 'SCS-2V-4', 'az3'];
  const shoot = {
    metadata: { name: 'web' },
    spec: {
      cloudProfile: { name },
      credentialsBindingName: 'my-openstack-secret',
      region,
      kubernetes: { version },
      networking: { type: 'calico', nodes: '10.1.0.0/16' },
      provider: {
        type: 'openstack',
        infrastructureConfig: {
          floatingPoolName: 'ext01',
          networks: { workers: '10.1.0.0/19' },
        },
        controlPlaneConfig: { loadBalancerProvider: 'amphora' },
        workers: [
          {
            name: 'a',
            minimum: 1,
            maximum: 2,
            machine: { type },
            zones: [zone],
          },
        ],
      },
    },
  };
  Object.entries(changes).forEach(([path, value]) =>
    set(shoot, path, cloneDeep(value)),
  );
  return shoot;
}
