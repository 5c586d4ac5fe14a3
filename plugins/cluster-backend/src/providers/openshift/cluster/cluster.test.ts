import { openShiftSpecSchema } from '@slipway/plugin-cluster-common/internal';
import { gcpWorld } from '@slipway/sandbox';
import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GoogleCloud, googleConfigSchema } from '../../../connectors/google';
import { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import { endpointOf, listNodes } from '../../shared/workload';
import { servingRequestOf } from '../../shared/workload/__testUtils__/servingRequestOf';
import {
  apiOf,
  prepareInstall,
  readBootstrapIgnition,
  requireInstallation,
  waitForBootstrap,
  waitForInstall,
} from '../installer';
import {
  installConfig,
  startInstaller,
} from '../installer/__testUtils__/startInstaller';
import { ClusterResources, type Stage } from '../resources';
import { layoutOf } from '../resources/layout';
import { clientRequestOf } from './__testUtils__/requests';
import { issueKubeconfig } from './access';
import { healthOf, type Reading } from './health';
import { lookAtCluster } from './look';
import {
  deleteNodesOf,
  drainMachines,
  joinMachines,
  uncordonMachines,
} from './membership';
import { approveNodeRequests } from './nodeRequests';

const machine = {
  project: 'p',
  zone: 'z',
  name: 'w-1',
  createdAt: '2026-01-01T04:00:00.000-08:00',
  addresses: ['10.0.0.5'],
};
const node = { name: 'w-1', ready: true, taints: [] };

describe("a kubelet's request", () => {
  const dns = (value: string) => ({ type: 'dns' as const, value });
  const ip = (value: string) => ({ type: 'ip' as const, value });
  const client = async (change = {}) => ({
    ...(await clientRequestOf('w-1')),
    ...change,
  });
  const serving = (...names: Parameters<typeof servingRequestOf>[1]) =>
    servingRequestOf('w-1', names);

  async function outcomeOf(
    spec: object,
    { at = '12:05:00', nodes = [] as object[], readOnly = false } = {},
  ) {
    const metadata = { name: 'csr', creationTimestamp: `2026-01-01T${at}Z` };
    const write = jest.fn();
    const api = { list: async () => [{ metadata, spec }], write };
    const { leftPending } = await approveNodeRequests(
      api as unknown as UntrustedApi,
      {
        machines: [machine],
        nodes: nodes.map(change => ({ ...node, ...change })),
        readOnly,
      },
    );
    return write.mock.calls.length > 0
      ? 'approved'
      : (leftPending[0]?.reason ?? 'passed over');
  }
  const joined = { nodes: [{}] };

  // prettier-ignore
  it.each<[string, () => Promise<object>, string, object?]>([
    ['to join under the bare name', client, 'approved'],
    ['to join under the global name', () => clientRequestOf('w-1.c.p.internal'), 'approved'],
    ['to join under the zonal name', () => clientRequestOf('w-1.z.c.p.internal'), 'approved'],
    ['to join with an RSA key', () => client({ usages: ['client auth', 'key encipherment', 'digital signature'] }), 'approved'],
    ['under a longer name', () => clientRequestOf('w-10'), 'names no machine'],
    ["under another project's name", () => clientRequestOf('w-1.c.q.internal'), 'names no machine'],
    ['under two names', () => clientRequestOf('w-1', [], 'O=system:nodes, CN=system:node:w-1, CN=x'), 'names no machine'],
    ['from another user', () => client({ username: 'developer' }), 'node bootstrapper'],
    ['from other groups', () => client({ groups: ['system:authenticated'] }), 'node bootstrapper'],
    ['to join as a server too', () => client({ usages: ['digital signature', 'client auth', 'server auth'] }), 'usages'],
    ['to join a second group', () => clientRequestOf('w-1', [], 'O=system:nodes, O=x, CN=system:node:w-1'), 'subject'],
    ['to join with an alternative name', () => clientRequestOf('w-1', [dns('w-1')]), 'alternative names'],
    ['that is not PKCS#10', () => client({ request: btoa('text') }), 'cannot be read'],
    ['to join again under another of its names', () => clientRequestOf('w-1.c.p.internal'), 'Node already', joined],
    ['from 10 seconds before the machine', client, 'approved', { at: '11:59:50' }],
    ['from 11 seconds before it', client, 'before the machine', { at: '11:59:49' }],
    ['from 2 hours after it', client, 'approved', { at: '14:00:00' }],
    ['from later still', client, 'more than two hours', { at: '14:00:01' }],
    ['on a read-only target', client, 'read-only', { readOnly: true }],
    ['to renew a client certificate', () => client({ username: 'system:node:w-1' }), 'passed over'],
    ['for another signer', () => client({ signerName: 'example.com/other' }), 'passed over'],
    ['to serve its own names, at any time', () => serving(dns('W-1.c.p.internal'), ip('10.0.0.5')), 'approved', { ...joined, at: '23:00:00' }],
    ['to serve before it has joined', () => serving(dns('w-1')), 'not a Node'],
    ['to serve another name', () => serving(dns('w-1'), dns('api.example.com')), 'asks for api.example.com', joined],
    ['to serve an address that only its Node claims', () => serving(ip('10.0.0.6')), 'asks for 10.0.0.6', { nodes: [{ addresses: ['10.0.0.6'] }] }],
    ["to serve on another machine's Node", () => serving(dns('w-1')), 'another machine', { nodes: [{ providerId: 'gce://p/z/w-2' }] }],
  ])('%s', async (...[, specOf, outcome, situation]) => {
    expect(await outcomeOf(await specOf(), situation)).toContain(outcome);
  });
});

describe('healthOf', () => {
  const reporting = (states: Record<string, string>) => ({
    name: 'dns',
    running: '4.22.1',
    conditions: Object.entries({
      Available: 'True',
      Degraded: 'False',
      Failing: 'False',
      Progressing: 'False',
      ...states,
    }).map(([type, status]) => ({ type, status })),
  });
  const well = {
    version: reporting({}),
    operators: [reporting({})],
    nodes: [node],
    leftPending: [],
  };
  const other = { ...node, name: 'other' };

  // prettier-ignore
  it.each<[string, Partial<Reading>, string, string[]]>([
    ['all is well', {}, 'healthy', []],
    ['an upgrade is under way', { version: reporting({ Progressing: 'True' }) }, 'healthy', []],
    ['an upgrade is not possible', { operators: [reporting({ Upgradeable: 'False' })] }, 'healthy', []],
    ['the release is failing', { version: reporting({ Failing: 'True' }) }, 'degraded', ['cluster-version-failing']],
    ['no release is available', { version: reporting({ Available: 'False' }) }, 'unhealthy', []],
    ['a condition is unknown', { version: reporting({ Failing: 'Unknown' }) }, 'unknown', []],
    ['an operator is degraded', { operators: [reporting({ Degraded: 'True' })] }, 'degraded', ['operators-failing']],
    ['an operator is not available', { operators: [reporting({ Available: 'False' })] }, 'unhealthy', ['operators-failing']],
    ['an operator has no conditions', { operators: [{ name: 'dns', conditions: [] }] }, 'unknown', []],
    ['there are no operators', { operators: [] }, 'unknown', []],
    ['a machine is no Node', { nodes: [other] }, 'degraded', ['nodes-not-ready']],
    ['no Node is ready', { nodes: [{ ...node, ready: false }] }, 'unhealthy', ['nodes-not-ready']],
    ['a request stays pending', { leftPending: [{ request: 'csr', kind: 'client', reason: 'why' }] }, 'healthy', ['requests-pending']],
  ])('when %s', (_, change, health, codes) => {
    const status = healthOf({ ...well, ...change }, [machine]);
    expect(status.health).toBe(health);
    expect(status.problems.map(({ code }) => code)).toEqual(codes);
  });
});

describe('a cluster on the stand-ins', () => {
  let site: Awaited<ReturnType<typeof startInstaller>>;
  beforeAll(async () => {
    site = await startInstaller();
  });
  afterAll(() => site.stop());

  it('counts an old Node as joined despite a client request left over', async () => {
    const context = site.begin();
    await prepareInstall(site.setup, context, site.order);
    const spec = await clientRequestOf('w-1');
    const list = jest
      .spyOn(UntrustedApi.prototype, 'list')
      .mockImplementation(async path =>
        path.endsWith('/nodes') ? [node] : [{ metadata: { name: 'a' }, spec }],
      );
    const old = { ...machine, createdAt: '2020-01-01T00:00:00Z' };
    await joinMachines(context, [old], { timeLimitMs: 0 }).finally(() =>
      list.mockRestore(),
    );
    expect(context.lines.at(-1)).toBe(
      'Leaving a pending: the machine is a Node already.',
    );
  });

  it('comes up only with its resources, gives access, and lets a worker go', async () => {
    const { gcp, openShift, setup, order, records } = site;
    const { serviceProject, hostProject } = gcpWorld;
    const context = site.begin();
    const { infraId, image, ignition, kubeconfig } = await prepareInstall(
      setup,
      context,
      order,
    );
    const keyFile = join(site.folder, 'key.json');
    writeFileSync(keyFile, setup.key);
    const config = { serviceProject, hostProject, keyFile, endpoints: gcp.url };
    const everyone = ['0.0.0.0/0'];
    const spec = openShiftSpecSchema.parse({
      installConfig,
      sourceRanges: { api: everyone, ingress: everyone },
    });
    const publicZone = { ...gcpWorld.publicZone, project: serviceProject };
    const resources = new ClusterResources(
      GoogleCloud.connect(googleConfigSchema.parse(config), {
        readOnly: false,
      }),
      context,
      layoutOf({ publicZone }, { name: 'lab', spec, infraId }),
    );
    async function make(...stages: Stage[]) {
      for (const stage of stages) {
        await resources.make(stage, {
          image: async () =>
            `projects/${image.project}/global/images/${image.name}`,
          ignition: async role =>
            role === 'bootstrap'
              ? readBootstrapIgnition(context.secrets)
              : ignition[role],
        });
      }
    }
    const machines = async () =>
      (await resources.machines()).map(live => ({
        ...live,
        project: serviceProject,
        addresses: [live.internalIp!],
      }));
    const look = async (options = {}) =>
      lookAtCluster({ kubeconfig }, await machines(), {
        readOnly: false,
        ...options,
      });
    const access = (role: 'admin' | 'viewer') =>
      issueKubeconfig(
        records,
        { name: 'lab', externalId: context.clusterId },
        { role, expirationSeconds: 600 },
        'user:default/developer',
      );
    const cluster = openShift.cluster(infraId)!;

    await make('nat', 'load-balancers', 'dns', 'accounts', 'image');
    await make('bootstrap', 'control-plane');
    openShift.setFaults({ patienceMs: 50 });
    await expect(waitForBootstrap(setup, context)).rejects.toThrow(
      'no firewall rule opens port 6443',
    );
    expect(await look()).toMatchObject({ health: 'unknown' });
    await expect(access('admin')).rejects.toThrow('has no API server yet');

    await make('firewall');
    openShift.setFaults({});
    await waitForBootstrap(setup, context);
    await resources.removeBootstrap();
    await make('workers');
    await expect(
      joinMachines(context, await machines(), { timeLimitMs: 0 }),
    ).rejects.toThrow(`${infraId}-worker-1 has not asked for its client`);
    cluster.setFaults({ status: 503, times: 2 });
    await joinMachines(context, await machines());
    expect(cluster.nodes().filter(each => each.serving)).toHaveLength(5);
    expect(await look()).toMatchObject({
      health: 'unhealthy',
      version: undefined,
      message: expect.stringContaining('*.apps.lab.gcp.example.com'),
    });

    await make('ingress');
    await waitForInstall(setup, context);
    expect(context.lines.at(-1)).toMatch(/and password: "\*\*\*"$/);
    expect((await requireInstallation(context.secrets)).kubeconfig).not.toBe(
      kubeconfig,
    );
    const renewal = await cluster.renew(cluster.nodes()[0].name);
    expect((await look({ isRunAtWork: true })).problems).toEqual([]);
    expect(cluster.pending()).toEqual([renewal]);
    expect(await look()).toMatchObject({
      health: 'healthy',
      version: '4.22.1',
    });
    expect(cluster.pending()).toEqual([]);
    expect(Object.keys(gcp.snapshot()).join('\n')).toMatch(
      /^(?=.*-image-registry-)(?=.*disks\/pvc-)(?=.*firewalls\/k8s-fw-)/s,
    );

    const viewer = await access('viewer');
    const { cert } = endpointOf(viewer.kubeconfig, 'any').tls;
    expect(new X509Certificate(cert!).subject).toBe(
      'O=system:cluster-readers\nCN=slipway:user:default/developer',
    );
    expect(Date.parse(viewer.expiresAt)).toBeLessThanOrEqual(Date.now() + 6e5);
    expect(await listNodes(apiOf(viewer))).toHaveLength(5);

    const leaving = (await machines()).filter(({ name }) =>
      name.endsWith('worker-1'),
    );
    const { name, zone } = leaving[0];
    await drainMachines(context, leaving);
    const left = cluster.pods().filter(pod => pod.node?.startsWith(name));
    expect(left.map(pod => pod.name)).toEqual([
      expect.stringMatching(/^kube-proxy/),
    ]);
    const cordoned = () => cluster.nodes().filter(each => each.cordoned);
    expect(cordoned()).toHaveLength(1);
    await uncordonMachines(context, leaving);
    expect(cordoned()).toEqual([]);
    gcp.call(
      'DELETE',
      `/compute/v1/projects/${serviceProject}/zones/${zone}/instances/${name}`,
    );
    await deleteNodesOf(context, leaving);
    expect(cluster.nodes()).toHaveLength(4);
  }, 60_000);
});
