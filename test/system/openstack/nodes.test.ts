/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import { writeNodes } from '@slipway/sandbox';
import {
  acceptKubeconfig,
  readNodes,
  verifyNodes,
} from '../../../plugins/cluster-backend/src/providers/shared/workload';
import { kubeconfigOf } from '../../../plugins/cluster-backend/src/providers/shared/workload/__testUtils__/kubeconfigOf';
import { type ApiServer, startApiServer } from '../harness/apiServer';

const allowedServers = ['127.0.0.1'];
const instances = [
  { name: 'control-1', id: 'a1' },
  { name: 'worker-1', id: 'b2' },
];
const [control, worker] = instances.map(({ name, id }) => ({
  name,
  providerID: `openstack:///${id}`,
  kubeletVersion: 'v1.30.5',
}));
const uninitialized = {
  key: 'node.cloudprovider.kubernetes.io/uninitialized',
  value: 'true',
  effect: 'NoSchedule',
};

let server: ApiServer;
beforeAll(async () => {
  server = await startApiServer();
});
afterAll(() => server?.stop());

async function verify(token = server.admin.getCurrentUser()!.token) {
  const { kubeconfig } = acceptKubeconfig(
    kubeconfigOf({
      cluster: {
        server: server.url,
        'certificate-authority-data': btoa(server.tls.cert),
      },
      user: { token },
    }),
    allowedServers,
  );
  return verifyNodes(
    await readNodes(kubeconfig, { allowedServers }),
    instances,
  );
}

describe('the nodes of a real kube-apiserver', () => {
  it('pass when each is its instance', async () => {
    await writeNodes(server.admin, [control, worker]);
    expect(await verify()).toMatchObject({
      verified: true,
      status: { message: '2 of 2 nodes ready.', version: '1.30.5' },
    });
  });

  it.each([
    ['node-missing', []],
    ['node-misnamed', [{ ...worker, name: 'worker-1.novalocal' }]],
    [
      'node-uninitialized',
      [{ ...worker, providerID: undefined, taints: [uninitialized] }],
    ],
    ['provider-id-missing', [{ ...worker, providerID: undefined }]],
    ['provider-id-foreign', [{ ...worker, providerID: 'rke2://worker-1' }]],
    ['provider-id-wrong', [{ ...worker, providerID: 'openstack:///c3' }]],
    ['node-not-ready', [{ ...worker, ready: false }]],
    ['node-stale', [worker, { name: 'old', kubeletVersion: 'v1.30.5' }]],
  ])('fail with %s', async (code, others) => {
    await writeNodes(server.admin, [control, ...others]);
    expect(await verify()).toMatchObject({
      verified: false,
      status: { problems: [{ code }] },
    });
  });

  it('are unknown to a token that it refuses', async () => {
    expect(await verify('revoked')).toMatchObject({
      verified: false,
      status: { health: 'unknown', problems: [{ code: 'nodes-unreadable' }] },
    });
  });
});
