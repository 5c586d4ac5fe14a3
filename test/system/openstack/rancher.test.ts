/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import {
  KubernetesApi,
  RancherController,
  startOpenStack,
  startWorkloads,
} from '@slipway/sandbox';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rancherProvider } from '../../../plugins/cluster-backend/src/providers/rancher';
import {
  converge,
  listClusters,
  planIntent,
  runSteps,
  untilGone,
} from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/drive';
import { memoryRecords } from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/memoryRecords';
import { startApiServer } from '../harness/apiServer';
import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { makeTemporaryFolder, sharedFolder } from '../harness/folders';

const cleanups = new Cleanups();
afterAll(() => cleanups.run());

function definition(
  group: string,
  version: string,
  kind: string,
  scope: string,
) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
          subresources: { status: {} },
        },
      ],
    },
  };
}

it('takes a cluster from create to delete on a real kube-apiserver', async () => {
  const folder = makeTemporaryFolder('rancher');
  cleanups.add({ stop: async () => rmSync(folder, { recursive: true }) });
  const kubeconfig = cleanups.add(await startApiServer()).admin.exportConfig();
  const cloud = cleanups.add(await startOpenStack());
  const workloads = cleanups.add(await startWorkloads());
  writeFileSync(join(folder, 'kubeconfig'), kubeconfig);

  const api = new KubernetesApi(kubeconfig);
  const define = (...args: Parameters<typeof definition>) =>
    api.call(
      'POST',
      '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
      definition(...args),
    );
  const list = async (prefix: string, plural: string) =>
    (
      await api.call<{ items: any[] }>(
        'GET',
        `${prefix}/namespaces/fleet-default/${plural}`,
      )
    ).items;
  const clusters = () => list('/apis/provisioning.cattle.io/v1', 'clusters');
  const configs = () =>
    list('/apis/rke-machine-config.cattle.io/v1', 'openstackconfigs');
  const secrets = () => list('/api/v1', 'secrets');
  const servers = async () =>
    (await cloud.servers.list()).filter(({ name }) => name.startsWith('shop-'));
  await api.call('POST', '/api/v1/namespaces', {
    metadata: { name: 'fleet-default' },
  });
  await define('provisioning.cattle.io', 'v1', 'Cluster', 'Namespaced');
  await define('management.cattle.io', 'v3', 'NodeDriver', 'Cluster');
  await eventually(clusters);

  const signIn = ({ username, password }: typeof cloud.users.plain) => ({
    authUrl: cloud.authUrl,
    projectId: cloud.project.id,
    username,
    password,
  });
  const records = memoryRecords();
  const connection = rancherProvider.connect(
    rancherProvider.configSchema.parse({
      kubeconfig: join(folder, 'kubeconfig'),
      versions: ['v1.32.9+rke2r1', 'v1.33.5+rke2r1'],
      securityGroups: ['default'],
      openstack: signIn(cloud.users.slipway),
      clusterCredentials: signIn(cloud.users.clusters),
    }),
    { readOnly: false, allowedServers: [], records },
  );
  const pool = {
    name: 'all',
    count: 1,
    roles: ['controlplane', 'etcd', 'worker'],
    flavor: 'm1.medium',
    image: 'ubuntu-22.04',
  };
  const create = {
    operation: 'create' as const,
    name: 'shop',
    spec: {
      spec: { kubernetesVersion: 'v1.32.9+rke2r1' },
      machines: { subnet: cloud.ids.subnet, pools: [pool] },
    },
  };
  async function run(intent: Parameters<typeof planIntent>[1]) {
    const [known] = await listClusters(connection);
    const plan = await planIntent(connection, intent, known);
    expect(plan.findings.filter(each => each.severity === 'error')).toEqual([]);
    const steps = rancherProvider.declaration.operations[intent.operation]!.map(
      ({ id }) => id,
    );
    return [
      connection,
      plan,
      await runSteps(connection, steps, records.begin(plan)),
    ] as const;
  }

  expect((await planIntent(connection, create)).findings).toMatchObject([
    { code: 'node-driver-inactive' },
  ]);
  await define(
    'rke-machine-config.cattle.io',
    'v1',
    'OpenstackConfig',
    'Namespaced',
  );
  await eventually(configs);
  await api.call('POST', '/apis/management.cattle.io/v3/nodedrivers', {
    apiVersion: 'management.cattle.io/v3',
    kind: 'NodeDriver',
    metadata: { name: 'openstack' },
    spec: { active: true },
  });
  const { password } = cloud.users.clusters;
  const controller = cleanups.add(
    new RancherController({
      kubeconfig,
      servers: cloud.servers,
      workloads,
      password,
    }),
  );

  const created = await converge(...(await run(create)));
  expect(created.verdict).toEqual({ state: 'succeeded' });
  expect(created.observation.status).toMatchObject({
    health: 'healthy',
    version: '1.32.9',
    message: '1 of 1 nodes ready.',
  });
  expect(JSON.stringify([await clusters(), await configs()])).not.toContain(
    'stand#in',
  );

  const patch = {
    spec: { kubernetesVersion: 'v1.33.5+rke2r1' },
    machines: { pools: [{ name: 'all', count: 3, flavor: 'm1.large' }] },
  };
  const changed = await converge(
    ...(await run({ operation: 'update', name: 'shop', patch })),
  );
  expect(changed.observation.status).toMatchObject({
    version: '1.33.5',
    message: '3 of 3 nodes ready.',
  });
  expect((await servers()).map(({ flavor }) => flavor)).toEqual(
    Array(3).fill('m1.large'),
  );
  expect(await configs()).toMatchObject([
    { flavorName: 'm1.large', netId: cloud.ids.network },
  ]);
  expect((await clusters())[0].spec.rkeConfig.additionalManifest).toContain(
    '~2.33.0',
  );

  await run({ operation: 'delete', name: 'shop' });
  await untilGone(connection, 'shop');
  await controller.idle();
  expect([
    await servers(),
    await secrets(),
    await configs(),
    await workloads.names(),
  ]).toEqual([[], [], [], []]);
});

describe('the samples', () => {
  const read = async (name: string) =>
    (await rancherProvider.read(
      readFileSync(sharedFolder('samples/rke', name), 'utf8'),
    ))!;

  it('reads a rendered Cluster, and names its faults', async () => {
    const { items, findings } = await read('rke2-provisioning-cluster.yaml');
    const [{ name, spec }] = items as any[];
    expect(name).toBe('cluster-name');
    expect(spec.spec.kubernetesVersion).toBe('v1.21.14+rke2r1');
    expect(spec.spec.rkeConfig.machineGlobalConfig.cni).toBe('cilium');
    expect(spec.machines.subnet).toBe('427a8649-583c-4564-a3cf-d49be1f932b2');
    expect(spec.machines.pools).toHaveLength(6);
    expect(spec.machines.pools[1]).toEqual({
      name: 'wb',
      count: 1,
      roles: ['worker'],
      image: 'ubuntu-20.04',
      zone: 'zone-b',
    });
    expect(spec.cloudProvider.load_balancer).toMatchObject({
      'monitor-delay': '60s',
      'monitor-max-retries': 5,
    });
    expect(JSON.stringify(spec)).not.toMatch(
      /auth-?url|keypair|workerConcurrency/i,
    );
    expect(findings.map(({ code }) => code)).toEqual(
      expect.arrayContaining([
        'subnet-as-network',
        'field-misplaced',
        'machine-config-incomplete',
        'credentials-removed',
      ]),
    );
  });

  it("refuses a chart's values as that", async () => {
    expect(await read('rke2-template-values.yaml')).toMatchObject({
      items: [],
      findings: [
        {
          severity: 'error',
          message: expect.stringContaining('helm template'),
        },
      ],
    });
  });
});
