import {
  startWorkloads,
  type WorkloadCluster,
  type Workloads,
} from '@slipway/sandbox';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { kubeconfigOf } from './__testUtils__/kubeconfigOf';
import { acceptKubeconfig } from './kubeconfig';
import { readNodes } from './nodes';

jest.setTimeout(60_000);

const allowedServers = ['127.0.0.1'];
let workloads: Workloads;
let cluster: WorkloadCluster;

beforeAll(async () => {
  workloads = await startWorkloads({});
  cluster = await workloads.ensure('demo');
  await workloads.setNodes('demo', [
    {
      name: 'b',
      kubeletVersion: 'v1.30.5',
      ready: false,
      taints: [{ key: 'k', effect: 'NoSchedule' }],
    },
    { name: 'a', kubeletVersion: 'v1.31.0', providerID: 'openstack:///1' },
  ]);
});
afterAll(() => workloads.stop());

async function readFrom(listener: RequestListener, timeoutMs = 50_000) {
  const server = createServer(cluster.admin, listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const text = kubeconfigOf({
    cluster: {
      server: `https://127.0.0.1:${port}`,
      'insecure-skip-tls-verify': true,
    },
  });
  try {
    return await readNodes(text, { allowedServers, timeoutMs });
  } finally {
    server.close().closeAllConnections();
  }
}

it.each(['kubeconfig', 'certificateKubeconfig'] as const)(
  'reads the nodes with an accepted %s',
  async kind => {
    const { kubeconfig } = acceptKubeconfig(cluster[kind], allowedServers);
    expect(await readNodes(kubeconfig, { allowedServers })).toEqual({
      server: cluster.server,
      authority: expect.stringMatching(
        /^-+BEGIN CERTIFICATE[^]+END CERTIFICATE-+$/,
      ),
      nodes: [
        {
          name: 'a',
          ready: true,
          taints: [],
          version: 'v1.31.0',
          providerId: 'openstack:///1',
          addresses: ['a'],
        },
        {
          name: 'b',
          ready: false,
          taints: ['k'],
          version: 'v1.30.5',
          addresses: ['b'],
        },
      ],
    });
  },
);

it('reads every page', async () => {
  const reading = await readFrom((request, response) => {
    const [name, next] = request.url?.includes('continue=more')
      ? ['b', '']
      : ['a', 'more'];
    response.end(
      JSON.stringify({
        metadata: { continue: next },
        items: [{ metadata: { name } }],
      }),
    );
  });
  expect(reading).toMatchObject({ nodes: [{ name: 'a' }, { name: 'b' }] });
});

it('does not call a server that the target no longer allows', async () => {
  expect(await readNodes(cluster.kubeconfig, { allowedServers: [] })).toEqual({
    fault: expect.stringContaining('does not allow'),
  });
});

it('does not trust an unknown certificate', async () => {
  const text = kubeconfigOf({ cluster: { server: cluster.server } });
  expect(await readNodes(text, { allowedServers })).toMatchObject({
    fault: expect.stringContaining('its certificate does not pass'),
  });
});

it.each<[string, RequestListener]>([
  [
    'refused the credentials',
    (_, response) => response.writeHead(401).end('private'),
  ],
  [
    'does not let this user list',
    (_, response) => response.writeHead(403).end('private'),
  ],
  [
    'a redirect',
    (_, response) => response.writeHead(302, { location: '/private' }).end(),
  ],
  [
    'does not answer as a Kubernetes API',
    (_, response) => response.end('private'),
  ],
  [
    'more than Slipway reads',
    (_, response) => response.end(Buffer.alloc(33 * 2 ** 20)),
  ],
  ['closed the connection', (_, response) => response.destroy()],
])('reports, and quotes nothing of the answer: %s', async (says, listener) => {
  const reading = await readFrom(listener);
  expect(reading).toMatchObject({ fault: expect.stringContaining(says) });
  expect(JSON.stringify(reading)).not.toContain('private');
});

it('gives up on an answer that never ends', async () => {
  expect(
    await readFrom((_, response) => response.write('{'), 200),
  ).toMatchObject({
    fault: expect.stringContaining('did not answer within'),
  });
});

it('throws when the caller aborts', async () => {
  const signal = AbortSignal.abort(new Error('Stopped'));
  await expect(
    readNodes(cluster.kubeconfig, { allowedServers, signal }),
  ).rejects.toThrow('Stopped');
});
