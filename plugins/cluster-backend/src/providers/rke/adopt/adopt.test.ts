import type { JsonObject } from '@backstage/types';
import { cloneDeep, get, set } from 'lodash';
import { parse, stringify } from 'yaml';
import { startWorld } from '../../../__testUtils__/startWorld';
import { clientOf } from '../../../connectors/openstack/__testUtils__/clients';
import {
  allRoles,
  driverOf,
  startSite,
  type TestSite,
} from '../__testUtils__/startSite';
import { secretNames } from '../stored';

jest.setTimeout(120_000);

const config = 'currentState.rkeConfig';
const adminConfig = 'currentState.certificatesBundle.kube-admin.config';

let site: TestSite;
let state: object;

function stateWith(changes: Record<string, unknown>) {
  const copy = cloneDeep(state);
  Object.entries(changes).forEach(([path, value]) => set(copy, path, value));
  return JSON.stringify(copy);
}
const kubeconfigWith = (path: string, value: unknown) =>
  stringify(set(parse(get(state, adminConfig)!), path, value));
const adoption = (stateFile: string, name = 'found') => ({
  operation: 'adopt' as const,
  name,
  stateFile,
});

beforeAll(async () => {
  site = await startSite();
  const { secrets } = await driverOf(site.config).carryOut({
    operation: 'create',
    name: 'elsewhere',
    spec: site.specOf(
      { servers: [{ name: 'spare-1', roles: allRoles }] },
      { kubernetes_version: 'v1.24.17-rancher1-1' },
    ),
  });
  state = JSON.parse((await secrets.get(secretNames.state))!);
});
afterAll(() => site.stop());

it.each([
  {
    name: 'is cut short',
    file: () => stateWith({}).slice(0, 900),
    cause: /not the JSON/,
  },
  {
    name: 'was never applied',
    file: () => stateWith({ currentState: {} }),
    cause: /never built/,
  },
  {
    name: 'has no authority',
    file: () => stateWith({ 'currentState.certificatesBundle.kube-ca': 7 }),
    cause: /no usable.*kube-ca/,
  },
  {
    name: 'includes add-ons',
    file: () => stateWith({ [`${config}.addonsInclude`]: ['addon.yml'] }),
    cause: /add-ons from files/,
  },
  {
    name: 'has a bastion',
    file: () =>
      stateWith({ [`${config}.bastionHost.address`]: 'bastion.invalid' }),
    cause: /bastion/,
  },
  ...['externalUrls', 'external_urls', 'ExternalURLs'].map(key => ({
    name: `has an etcd at ${key}`,
    file: () =>
      stateWith({ [`${config}.services.etcd.${key}`]: ['etcd.invalid'] }),
    cause: /external etcd/,
  })),
  {
    name: 'has a node at another address',
    file: () => stateWith({ [`${config}.nodes[0].address`]: 'node.invalid' }),
    cause: /not a server of this project/,
  },
  {
    name: 'has a node of another name',
    file: () =>
      stateWith({ [`${config}.nodes[0].hostnameOverride`]: 'spare-2' }),
    cause: /not a server of this project/,
  },
  {
    name: 'has another cloud provider',
    file: () => stateWith({ [`${config}.cloudProvider.name`]: 'aws' }),
    cause: /would switch it/,
  },
  {
    name: 'signs in with a program',
    file: () =>
      stateWith({
        [adminConfig]: kubeconfigWith('users[0].user.exec', {
          command: 'none',
        }),
      }),
    cause: /"exec"/,
  },
  {
    name: 'names a key file',
    file: () =>
      stateWith({
        [adminConfig]: kubeconfigWith('users[0].user.client-key', 'key.pem'),
      }),
    cause: /names a file/,
  },
  {
    name: "has a server that is not the project's",
    file: () => stateWith({}),
    allowed: [],
    cause: /does not allow/,
  },
  {
    name: 'opens no cluster',
    file: () =>
      stateWith({
        [adminConfig]: kubeconfigWith(
          'clusters[0].cluster.server',
          `${site.workloads.url}/clusters/none`,
        ),
      }),
    cause: /does not open a running cluster/,
  },
])('refuses a state file that $name', async ({ file, allowed, cause }) => {
  const errors = await driverOf(site.config, allowed).errorsOf(
    adoption(file()),
  );
  expect(errors).toMatchObject([
    { path: 'stateFile', message: expect.stringMatching(cause) },
  ]);
});

it('refuses a server that is no node of the cluster, and names all that the key would enter', async () => {
  const { name, fixedAddresses } = (await site.cloud.servers.list()).find(
    server => server.name === 'spare-2',
  )!;
  const file = stateWith({
    [`${config}.nodes[1]`]: {
      hostnameOverride: name,
      address: fixedAddresses[0],
      role: ['worker'],
    },
  });
  const { findings } = await driverOf(site.config).plan(adoption(file));
  expect(findings.slice(0, 2)).toMatchObject([
    {
      code: 'server-not-a-node',
      message: expect.stringContaining('Not joined: spare-2.'),
    },
    {
      code: 'servers-entered',
      message: expect.stringContaining('spare-1, spare-2.'),
    },
  ]);
});

it("keeps the cluster's own settings out of the plan and in later runs, and gives RKE none of the file's paths", async () => {
  const driver = driverOf(site.config);
  const file = stateWith({
    [`${config}.sshKeyPath`]: 'refused-path',
    [`${config}.nodes[0].SSHCERTPATH`]: 'refused-path',
    [`${config}.BastionHost`]: { address: 'refused.invalid' },
    [`${config}.clusterName`]: 'refused-name',
    [`${config}.privateRegistries`]: [
      {
        url: 'registry.invalid',
        password: 'planted',
        EcrCredentialPlugin: { a: 'refused' },
      },
    ],
    [`${config}.addons`]: '# planted',
    [`${config}.services.kubeApi`]: {
      image: 'an-old-image',
      extraArgs: { featureGates: 'a', 'cloud-config': 'other.conf' },
      serviceClusterIpRange: '10.99.0.0/16',
    },
  });
  const { plan, secrets } = await driver.carryOut(adoption(`\ufeff${file}`));
  expect(JSON.stringify(plan)).not.toMatch(/planted|stand#in|PRIVATE KEY/);
  expect(plan.findings).toContainEqual(
    expect.objectContaining({
      code: 'settings-left-out',
      message: expect.stringContaining('cloud-config'),
    }),
  );
  expect(plan.intent.spec).toHaveProperty(
    'cloud_provider.openstackCloudProvider',
    { load_balancer: { 'subnet-id': site.cloud.ids.subnet } },
  );
  expect(await secrets.get(secretNames.state)).not.toContain('refused');
  expect(await driver.errorsOf(adoption(file, 'again'))).toMatchObject([
    { code: 'server-taken' },
  ]);

  await driver.carryOut({
    operation: 'update',
    name: 'found',
    patch: { kubernetes_version: 'v1.25.16-rancher2-3' },
  });
  const given = parse(site.rke.runs.at(-1)!.files['cluster.yml']!);
  expect(given.addons).toBe('# planted');
  expect(given.private_registries).toEqual([
    { url: 'registry.invalid', password: 'planted' },
  ]);
  expect(given.services).toEqual({
    'kube-api': {
      extra_args: { featureGates: 'a' },
      service_cluster_ip_range: '10.99.0.0/16',
    },
  });
});

it('adopts, deletes and orders anew through the core, with no secret in clear in the database', async () => {
  const target = {
    provider: 'rke',
    ...site.config,
    allow: { servers: ['127.0.0.1'] },
  };
  const world = await startWorld('SQLITE_3', {
    cluster: { targets: { garden: { ...target, kubeconfig: null } } },
  });
  await world.carryOut({
    ...adoption(stateWith({}), 'shop'),
    target: 'garden',
  });
  await world.clusterBecomes({
    managed: true,
    status: { phase: 'ready', health: 'healthy' },
  });

  const tables = await world
    .knex('sqlite_master')
    .where({ type: 'table' })
    .pluck('name');
  const rows = JSON.stringify(
    await Promise.all(tables.map(table => world.knex(table))),
  );
  expect(rows).toContain(secretNames.state);
  expect(rows).not.toMatch(/stand#in|PRIVATE KEY|client-key-data/);

  await world.carryOut({ operation: 'delete', target: 'garden', name: 'shop' });
  expect(await site.workloads.names()).toEqual([]);

  await world.carryOut({
    operation: 'create',
    target: 'garden',
    name: 'shop',
    spec: site.specOf({ pools: [site.pool('main', allRoles)] }) as JsonObject,
  });
  await world.carryOut({
    operation: 'update',
    target: 'garden',
    name: 'shop',
    patch: { machines: { pools: [{ name: 'main', count: 2 }] } },
  });
  await world.clusterBecomes({
    drifted: false,
    status: { health: 'healthy', message: '2 of 2 nodes ready.' },
  });

  const [lost] = (await site.cloud.servers.list()).filter(
    ({ name }) => name === 'shop-main-2',
  );
  await clientOf(site.config.openstack).nova.deleteServer(lost.id);
  await world.carryOut({ operation: 'update', target: 'garden', name: 'shop' });
  expect(await site.cloud.servers.list()).toContainEqual(
    expect.objectContaining({ name: 'shop-main-2', status: 'ACTIVE' }),
  );
});
