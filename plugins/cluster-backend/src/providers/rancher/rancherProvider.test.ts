import type { Intent } from '@slipway/plugin-cluster-common';
import { get, merge, pick } from 'lodash';
import { parseAllDocuments } from 'yaml';
import { rancherProvider } from '.';
import {
  converge,
  listClusters,
  planIntent,
  runSteps,
} from '../shared/__testUtils__/drive';
import { memoryRecords } from '../shared/__testUtils__/memoryRecords';
import { useSandbox } from './__testUtils__/sandbox';

jest.setTimeout(60_000);

let target: Awaited<ReturnType<ReturnType<typeof useSandbox>>>;
// Hooks run in the order given, and Rancher has to stop before its cloud.
afterAll(() => target.stop());
const start = useSandbox();
const records = memoryRecords();
const namespace = 'namespaces/fleet-default';
const clustersPath = `/apis/provisioning.cattle.io/v1/${namespace}/clusters`;
let connection: ReturnType<typeof connect>;

function connect(config = {}) {
  return rancherProvider.connect(
    rancherProvider.configSchema.parse({ ...target.config, ...config }),
    {
      readOnly: false,
      allowedServers: [],
      records,
    },
  );
}

beforeAll(async () => {
  target = await start({ existingCluster: true });
  connection = connect();
  await target.rancher.settled('Cluster');
});

const seen = async (name: string) =>
  (await listClusters(connection)).find(each => each.name === name)!;
const live = (name: string) =>
  target.rancher.api.call<any>('GET', `${clustersPath}/${name}`);
const plan = async (operation: Intent['operation'], name: string, more = {}) =>
  planIntent(connection, { operation, name, ...more }, await seen(name));
type Plan = Awaited<ReturnType<typeof plan>>;
const write = (planned: Plan) =>
  runSteps(
    connection,
    rancherProvider.declaration.operations[planned.intent.operation]!.map(
      ({ id }) => id,
    ),
    records.begin(planned),
  );
async function run(planned: Plan) {
  expect(planned.findings.filter(each => each.severity === 'error')).toEqual(
    [],
  );
  const { verdict, observation } = await converge(
    connection,
    planned,
    await write(planned),
  );
  expect(verdict).toEqual({ state: 'succeeded' });
  return observation;
}
const codesOf = ({ findings }: Plan) => findings.map(({ code }) => code);

describe('a create', () => {
  const planWith = (more: object) =>
    plan('create', 'new', { spec: merge({}, target.spec, more) });

  it('reports every problem at once', async () => {
    const planned = await planWith({
      spec: {
        kubernetesVersion: 'v1.33.5',
        rkeConfig: { additionalManifest: 'kind: Secret' },
      },
      machines: { subnet: target.cloud.ids.network },
      cloudProvider: { load_balancer: { lb_method: 'ROUND_ROBIN' } },
    });
    expect(planned.findings.map(({ path }) => path)).toEqual([
      'spec.rkeConfig.additionalManifest',
      'spec.kubernetesVersion',
      'machines.subnet',
      'cloudProvider.load_balancer.lb_method',
    ]);
  });

  it('refuses a one-off operation, which an import leaves out', async () => {
    const spec = { rkeConfig: { etcdSnapshotRestore: { name: 'old' } } };
    expect(codesOf(await planWith({ spec }))).toEqual(['operation-in-spec']);

    const tools = merge(await live('tools'), { spec });
    const read = await rancherProvider.read(JSON.stringify(tools));
    expect(JSON.stringify(read?.items)).not.toContain('etcdSnapshotRestore');
    expect(read?.findings).toContainEqual(
      expect.objectContaining({ code: 'operation-removed' }),
    );
  });

  it('passes on what Rancher refuses', async () => {
    expect(
      (await planWith({ spec: { rkeConfig: { etcdd: { a: 1 } } } })).findings,
    ).toMatchObject([
      { code: 'refused-by-rancher', message: expect.stringContaining('etcdd') },
    ]);
  });

  it("checks the target's security groups", async () => {
    const intent = {
      operation: 'create',
      name: 'new',
      spec: target.spec,
    } as const;
    expect(
      codesOf(await planIntent(connect({ securityGroups: ['gone'] }), intent)),
    ).toEqual(['security-group-unknown']);
  });

  it('shows the policy what it does not model, and what that refers to', async () => {
    const s3 = {
      endpoint: 's3.example.com:9000',
      cloudCredentialName: 'backups',
    };
    const { unmodelled, references } = await planWith({
      spec: { rkeConfig: { etcd: { s3 } } },
    });
    expect(unmodelled).toEqual([
      'spec.rkeConfig.etcd.s3.endpoint',
      'spec.rkeConfig.etcd.s3.cloudCredentialName',
    ]);
    expect(references).toMatchObject([
      { kind: 'server', name: 's3.example.com' },
      { kind: 'secret', name: 'backups' },
    ]);
  });
});

describe("somebody else's cluster", () => {
  it('is listed and exported without its credentials', async () => {
    const tools = await seen('tools');
    expect(JSON.stringify(await live('tools'))).toContain('stand#in');
    expect(JSON.stringify([tools, connection.write(tools)])).not.toContain(
      'stand#in',
    );
    expect(tools).toMatchObject({
      mark: undefined,
      spec: {
        machines: {
          subnet: target.cloud.ids.subnet,
          pools: [{ name: 'all', flavor: 'm1.large' }],
        },
      },
      status: { phase: 'ready', health: 'healthy', size: { cpus: { max: 4 } } },
    });
  });

  it('is not deleted before it is adopted', async () => {
    await expect(write(await plan('delete', 'tools'))).rejects.toThrow(
      'neither made nor adopted',
    );
  });

  it('is adopted and changed, and keeps what its spec does not show', async () => {
    const { spec } = await live('tools');
    await run(await plan('adopt', 'tools'));
    const patch = {
      spec: { kubernetesVersion: 'v1.33.5+rke2r1' },
      machines: { pools: [{ name: 'all', count: 3 }] },
    };
    const { status } = await run(await plan('update', 'tools', { patch }));
    expect(status.message).toBe('3 of 3 nodes ready.');
    expect((await live('tools')).spec).toEqual(
      merge(spec, patch.spec, {
        rkeConfig: { machinePools: [{ quantity: 3 }] },
      }),
    );
  });

  it('keeps its cloud provider', async () => {
    const patch = {
      cloudProvider: { load_balancer: { 'lb-provider': 'amphora' } },
    };
    expect(codesOf(await plan('update', 'tools', { patch }))).toEqual([
      'cloud-provider-unmanaged',
    ]);
  });
});

describe("Slipway's own cluster", () => {
  const change = (patch: object) => plan('update', 'shop', { patch });
  const pools = (...items: object[]) => ({ machines: { pools: items } });
  const cloudConfig = async () =>
    (await target.rancher.settled('Secret')).find(({ metadata }) =>
      metadata.name.startsWith('shop-cloud-config'),
    )!;

  beforeAll(async () =>
    run(await plan('create', 'shop', { spec: target.spec })),
  );

  it('has its nodes verified through Rancher', async () => {
    expect((await seen('shop')).status).toMatchObject({
      message: '2 of 2 nodes ready.',
      apiServer: expect.stringContaining('/k8s/clusters/c-m-'),
    });
  });

  it("refuses a pool whose servers would be named as another cluster's, also when that came after the plan", async () => {
    const [, work] = target.spec.machines.pools;
    const patch = pools({ ...work, name: 'eu-work' });
    const early = await change(patch);
    await target.rancher.api.call('POST', clustersPath, {
      ...pick(await live('shop'), 'apiVersion', 'kind'),
      metadata: { name: 'shop-eu' },
      spec: {
        rkeConfig: {
          machinePools: [
            {
              name: 'work',
              machineConfigRef: { kind: 'Amazonec2Config', name: 'none' },
            },
          ],
        },
      },
    });
    expect(codesOf(await change(patch))).toEqual(['server-names-taken']);
    await expect(write(early)).rejects.toThrow('The cluster shop-eu already');
  });

  it('refuses a change that another has overtaken', async () => {
    const stale = await change(pools({ name: 'work', count: 3 }));
    await run(await change(pools({ name: 'work', count: 2 })));
    await expect(write(stale)).rejects.toThrow(
      'Someone has changed machines.pools[1].count',
    );
  });

  it('replaces, adds and removes pools, and leaves no config behind', async () => {
    const extra = {
      name: 'extra',
      count: 1,
      roles: ['worker'],
      flavor: 'm1.small',
      image: 'ubuntu-24.04',
    };
    await run(
      await change(
        pools(
          { name: 'control', flavor: 'm1.xlarge' },
          { name: 'work', $patch: 'delete' },
          extra,
        ),
      ),
    );
    const servers = (await target.made()).filter(({ name }) =>
      name.startsWith('shop-'),
    );
    expect(servers.map(({ flavor }) => flavor).sort()).toEqual([
      'm1.small',
      'm1.xlarge',
    ]);
    expect(await target.rancher.settled('OpenstackConfig')).toMatchObject([
      { metadata: { name: 'nc-tools-all' } },
      { flavorName: 'm1.xlarge' },
      {
        flavorName: 'm1.small',
        secGroups: 'default',
        floatingipPool: 'public',
      },
    ]);
  });

  it('gets new options, and keeps a manifest that was added in Rancher', async () => {
    const manifestOf = async () =>
      (await live('shop')).spec.rkeConfig.additionalManifest;
    const added = '---\nkind: ConfigMap\n';
    const before = (await manifestOf()) + added;
    await target.rancher.api.call('PATCH', `${clustersPath}/shop`, {
      spec: { rkeConfig: { additionalManifest: before } },
    });
    await run(
      await change({
        cloudProvider: { load_balancer: { 'lb-provider': 'amphora' } },
      }),
    );

    const withoutChecksum = (text: string) => text.replace(/[0-9a-f]{64}/, '');
    expect(await manifestOf()).not.toBe(before);
    expect(withoutChecksum(await manifestOf())).toBe(withoutChecksum(before));
    expect(
      atob(get(await cloudConfig(), ['data', 'cloud-config.yaml'])),
    ).toContain('lb-provider = "amphora"');
  });

  it("is not ready without the controller's Secret, and says why", async () => {
    await target.rancher.api.call(
      'DELETE',
      `/api/v1/${namespace}/secrets/${(await cloudConfig()).metadata.name}`,
    );
    await target.rancher.settled('Cluster');
    expect(await seen('shop')).toMatchObject({
      revision: { isDone: false },
      status: {
        phase: 'updating',
        health: 'degraded',
        problems: [{ code: 'node-uninitialized' }],
      },
    });
  });
});

it('changes an export that was applied by hand, and writes none of its Secrets', async () => {
  const { api } = target.rancher;
  const { spec } = await plan('create', 'copy', { spec: target.spec });
  const [{ content }] = connection.write({ name: 'copy', spec: spec! })
    .formats[0].files;
  const [cluster, ...configs] = parseAllDocuments(content).map(each =>
    each.toJS(),
  );
  for (const config of configs) {
    await api.call(
      'POST',
      `/apis/rke-machine-config.cattle.io/v1/${namespace}/openstackconfigs`,
      config,
    );
  }
  await api.call('POST', clustersPath, cluster);
  await target.rancher.settled('Cluster');
  const adoption = await plan('adopt', 'copy');
  expect(codesOf(adoption)).toEqual(['cloud-provider-unmanaged']);
  await write(adoption);

  const change = (patch: object) => plan('update', 'copy', { patch });
  const secrets = await target.rancher.settled('Secret');
  await write(
    await change({ machines: { pools: [{ name: 'work', count: 2 }] } }),
  );
  expect((await live('copy')).spec.rkeConfig.machinePools[1].quantity).toBe(2);
  expect(await target.rancher.settled('Secret')).toEqual(secrets);
  expect(
    codesOf(
      await change({
        cloudProvider: { load_balancer: { 'lb-provider': 'amphora' } },
      }),
    ),
  ).toEqual(['cloud-provider-unmanaged']);
});
