import {
  OpenStackSession,
  startMcp,
  startOpenStack,
  type Workloads,
} from '@slipway/sandbox';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mirantisProvider } from '..';
import { attachedKubeconfigSecret } from '../../records';
import {
  memoryRecords,
  type TestContext,
} from '../../shared/__testUtils__/memoryRecords';
import { initPathOf } from '../model/keys';

export const clusters = ['sample', 'other'];

export const allowedServers = ['127.0.0.1'];

/** A cloud, a model and its pipeline, all stand-ins. */
export async function startWorld(workloads: Workloads) {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-mcp-'));
  const cloud = await startOpenStack({ buildMs: 0, pageSize: 100 });
  const { servers, authUrl, project, users, ids } = cloud;
  const mcp = await startMcp({ folder, clusters, servers, workloads });
  const signIn = ({ username, password }: typeof users.plain) => ({
    authUrl,
    username,
    password,
    projectId: project.id,
  });
  const config = {
    openstack: signIn(users.slipway),
    clusterCredentials: signIn(users.plain),
    git: mcp.git.configOf('model'),
    gpgPublicKeyFile: mcp.publicKeyFile,
  };
  const pool = (name: string, count: number, roles: string[]) => ({
    name,
    count,
    roles,
    flavor: 'm1.medium',
    image: 'ubuntu-16.04',
  });
  const records = memoryRecords();

  return {
    ...mcp,
    cloud,
    config,
    records,
    spec: {
      _param: {
        kubernetes_openstack_provider_floating_net_id: ids.externalNetwork,
      },
      machines: {
        subnet: ids.subnet,
        pools: [
          pool('salt', 1, ['salt-master']),
          pool('control', 3, ['controlplane', 'etcd']),
          pool('compute', 2, ['worker']),
        ],
      },
    },
    connect: (changes: object = {}) =>
      mirantisProvider.connect(
        mirantisProvider.configSchema.parse({ ...config, ...changes }),
        { readOnly: false, allowedServers, records },
      ),
    init: (name = 'sample') => String(mcp.repository.read(initPathOf(name))),
    /** As the pipeline and then an owner do. */
    async deploy({ plan, secrets }: TestContext) {
      await mcp.pipeline.run();
      const file = mcp.pipeline.kubeconfigFileOf(plan.intent.name);
      if (existsSync(file)) {
        await secrets.set(attachedKubeconfigSecret, readFileSync(file, 'utf8'));
      }
    },
    async stop() {
      await Promise.all([cloud.stop(), mcp.git.stop()]);
      rmSync(folder, { recursive: true });
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** Another subnet on the project's router. */
export async function addRoutedSubnet({ cloud }: World) {
  const session = new OpenStackSession(cloud.access);
  const { subnet } = await session.call<{ subnet: { id: string } }>(
    'network',
    'POST',
    '/v2.0/subnets',
    {
      subnet: {
        name: 'balancers',
        network_id: cloud.ids.network,
        ip_version: 4,
        cidr: '10.40.0.0/24',
      },
    },
  );
  await session.call(
    'network',
    'PUT',
    `/v2.0/routers/${cloud.ids.router}/add_router_interface`,
    { subnet_id: subnet.id },
  );
  return subnet.id;
}
