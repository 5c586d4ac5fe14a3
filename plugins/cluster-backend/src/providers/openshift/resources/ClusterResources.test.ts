import { gcpWorld, type GcpOptions } from '@slipway/sandbox';
import { createHash } from 'node:crypto';
import { Compute } from '../../../connectors/google/Compute';
import {
  patiently,
  startWorld,
  supplies,
  type World,
} from './__testUtils__/world';
import { markOf } from './marks';
import { stages } from './rows';

jest.setTimeout(60_000);

const { region, serviceProject, hostProject } = gcpWorld;
const service = `/compute/v1/projects/${serviceProject}`;
const host = `/compute/v1/projects/${hostProject}`;
const regional = `${service}/regions/${region}`;
const zonal = `${service}/zones/${region}-a`;
const network = `projects/${hostProject}/global/networks/${gcpWorld.network}`;
const subnet = `projects/${hostProject}/regions/${region}/subnetworks/compute`;
const publicZone = `/dns/v1/projects/${serviceProject}/managedZones/public`;
const internal = { publish: 'Internal' } as const;

let world: World;
let before: ReturnType<World['gcp']['snapshot']>;

async function start(options?: GcpOptions) {
  world = await startWorld(options);
  before = world.gcp.snapshot();
  return world;
}

afterEach(() => world.stop());

const post = (path: string, body: object) => world.gcp.call('POST', path, body);
const namesAt = (path: string): string[] =>
  (world.gcp.call('GET', path).items ?? []).map((item: any) => item.name);
const routers = () => namesAt(`${host}/regions/${region}/routers`).sort();

function addInstance(name: string, fields: object = {}) {
  post(`${zonal}/instances`, {
    name,
    machineType: `zones/${region}-a/machineTypes/n2-standard-2`,
    disks: [{ boot: true, autoDelete: true, initializeParams: {} }],
    networkInterfaces: [{ subnetwork: subnet }],
    ...fields,
  });
}

/** A volume, the registry's bucket, a machine set's worker, and a Service of each kind. */
function actAsCluster(infraId: string) {
  const hash = createHash('md5').update(infraId).digest('hex');
  const [uid, outer, inner] = [hash.slice(0, 16), `a0${hash}`, `a1${hash}`];
  const labels = { [`kubernetes-io-cluster-${infraId}`]: 'owned' };
  const link = (path: string, body: object) => post(path, body).targetLink;

  const source = link(`${zonal}/disks`, { name: `pvc-${uid}`, labels });
  post(`${zonal}/instances/${infraId}-worker-0/attachDisk`, { source });
  post(`/storage/v1/b?project=${serviceProject}`, {
    name: `${infraId}-image-registry`,
    labels,
  });
  addInstance(`${infraId}-gpu-a-q8d4z`, { labels });

  const node = { name: `k8s-${uid}-node` };
  const target = link(`${regional}/targetPools`, {
    name: outer,
    healthChecks: [link(`${service}/global/httpHealthChecks`, node)],
    instances: [`zones/${region}-a/instances/${infraId}-worker-0`],
  });
  const IPAddress = link(`${regional}/addresses`, { name: outer });
  post(`${regional}/forwardingRules`, { name: outer, target, IPAddress });
  post(`${host}/global/firewalls`, {
    name: `k8s-fw-${outer}`,
    network,
    allowed: [{ IPProtocol: 'tcp' }],
    targetTags: [`${infraId}-master`, `${infraId}-worker`],
  });

  const backendService = link(`${regional}/backendServices`, {
    name: inner,
    loadBalancingScheme: 'INTERNAL',
    healthChecks: [link(`${service}/global/healthChecks`, { name: inner })],
    backends: [
      { group: link(`${zonal}/instanceGroups`, { name: `k8s-ig--${uid}` }) },
      { group: `zones/${region}-a/instanceGroups/${infraId}-bootstrap-ig` },
    ],
  });
  post(`${regional}/forwardingRules`, {
    name: inner,
    loadBalancingScheme: 'INTERNAL',
    backendService,
    subnetwork: subnet,
  });
}

describe('an install', () => {
  it.each([
    ['public', {}],
    ['internal', internal],
  ])(
    'of a %s cluster is made once, and removed without a trace',
    async (_, changes) => {
      const { gcp, cluster } = await start({ pageSize: 2 });
      const lab = cluster('lab', changes);
      await lab.make();
      const writes = gcp.writes.length;
      await lab.make();
      expect(gcp.writes.slice(writes)).toEqual([]);

      const { userData } = gcp
        .instances()
        .find(({ name }) => name.endsWith('bootstrap'))!;
      const url = JSON.parse(userData!).ignition.config.replace.source;
      expect(gcp.download(url)).toBe(await supplies.ignition('bootstrap'));
      expect(lab.step.lines.join()).not.toContain(url);
      expect(JSON.stringify(gcp.snapshot())).toContain('For a while');

      await lab.resources().removeBootstrap();
      expect(JSON.stringify(gcp.snapshot())).not.toContain('bootstrap');
      expect([...lab.step.ledger].join()).not.toContain('bootstrap');

      expect(await lab.tearDown()).toEqual([]);
      expect(gcp.snapshot()).toEqual(before);
      expect(lab.step.ledger.size).toBe(0);
    },
  );

  it('starts independent rows before it waits for any', async () => {
    const { gcp, cluster } = await start();
    let release = () => {};
    const allStarted = new Promise<void>(resolve => (release = resolve));
    gcp.onRequest(line => {
      if (gcp.writes.length === 6) release();
      return gcp.writes.includes(line) ? allStarted : undefined;
    });
    await cluster('lab').make(['firewall']);
    expect(gcp.writes).toHaveLength(6);
  });

  it('ends as a clean run does, though cut off at one write after another', async () => {
    const { gcp, cluster } = await start({ operationMs: 5 });
    const lab = cluster('lab');
    await lab.make();
    const clean = gcp.snapshot();
    await lab.tearDown();

    let cuts = 0;
    const cutOff = async (work: (signal: AbortSignal) => Promise<unknown>) => {
      for (const seen = new Set<string>(); ; cuts++) {
        const control = new AbortController();
        const stop = gcp.onRequest(line => {
          const write = line.replace(/requestId=[\w-]+/, '');
          if (!gcp.writes.includes(line) || seen.has(write)) return;
          seen.add(write);
          control.abort();
        });
        await work(control.signal).catch(failure => {
          if (!control.signal.aborted) throw failure;
        });
        stop();
        if (!control.signal.aborted) return;
      }
    };
    for (const stage of stages) {
      await cutOff(signal => lab.make([stage], { ...lab.step, signal }));
    }
    expect(gcp.snapshot()).toEqual(clean);
    await cutOff(signal =>
      patiently(() => lab.resources({}, { ...lab.step, signal }).tearDown()),
    );
    expect(gcp.snapshot()).toEqual(before);
    expect(cuts).toBeGreaterThan(30);
  });

  it('makes anew what it finds on its way out', async () => {
    const { cluster } = await start();
    const lab = cluster('lab');
    const description = markOf(lab.step.clusterId);
    const get = jest
      .spyOn(Compute.prototype, 'get')
      .mockResolvedValueOnce({ description, status: 'DELETING' });
    await lab.make(['image']).finally(() => get.mockRestore());
    expect(namesAt(`${service}/global/images`)).toEqual([
      'lab-x7k2p-rhcos-image',
    ]);
  });

  it('writes nothing of a wave whose log is refused', async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab');
    const log = jest
      .fn()
      .mockResolvedValueOnce(undefined)
      .mockRejectedValue(new Error('cancelled'));
    await expect(lab.make(['firewall'], { ...lab.step, log })).rejects.toThrow(
      'cancelled',
    );
    expect(gcp.writes).toEqual([]);
  });

  it('reports the error inside an operation, and can be removed half made', async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab');
    const operationError = 'ZONE_RESOURCE_POOL_EXHAUSTED';
    gcp.setFaults({ operationError, matching: 'master-1', writesOnly: true });
    await expect(lab.make()).rejects.toThrow('instances/lab-x7k2p-master-1');
    await lab.tearDown();
    expect(gcp.snapshot()).toEqual(before);
  });

  it("neither takes over nor removes a stranger's resource of the same name", async () => {
    const { gcp, cluster } = await start();
    post(`${host}/global/firewalls`, {
      name: 'lab-x7k2p-etcd',
      network,
      allowed: [{ IPProtocol: 'tcp' }],
    });
    const withStranger = gcp.snapshot();
    const lab = cluster('lab');
    await expect(lab.make(['firewall'])).rejects.toThrow(
      'The firewall rule lab-x7k2p-etcd is already in project sandbox-network',
    );
    expect(await lab.tearDown()).toEqual([
      expect.stringContaining('lab-x7k2p-etcd'),
    ]);
    expect(gcp.snapshot()).toEqual(withStranger);
  });

  it("leaves another's public record alone", async () => {
    const { gcp, cluster } = await start();
    const taken = cluster('taken');
    await expect(taken.make(['load-balancers', 'dns'])).rejects.toThrow(
      'DNS record api.taken.gcp.example.com. is already',
    );
    await taken.tearDown();
    expect(gcp.snapshot()).toEqual(before);
  });

  it('keeps a binding that somebody adds between its read and its write', async () => {
    const { gcp, cluster } = await start();
    const project = `/v3/projects/${serviceProject}`;
    const read = () =>
      post(`${project}:getIamPolicy`, {
        options: { requestedPolicyVersion: 3 },
      });
    const theirs = { role: 'roles/viewer', members: ['group:new@example.com'] };
    const stop = gcp.onRequest(line => {
      if (!line.includes(`${project}:setIamPolicy`)) return;
      stop();
      const policy = read();
      policy.bindings = [...policy.bindings, theirs];
      post(`${project}:setIamPolicy`, { policy });
    });
    await cluster('lab').make(['accounts']);
    expect(read().bindings).toContainEqual(theirs);
    expect(JSON.stringify(read())).toContain('lab-x7k2p-m@');
  });

  it.each(['', 'lab', '<infra-id>'])(
    'refuses the infrastructure id "%s"',
    async infraId => {
      const { cluster } = await start();
      expect(() => cluster('lab', { infraId }).resources()).toThrow(
        'is not an infrastructure id',
      );
    },
  );
});

describe('scaling', () => {
  it('keeps both ingress load balancers right, up and down', async () => {
    const { gcp, cluster } = await start();
    const sourceRanges = {
      api: ['10.9.0.0/16'],
      ingress: ['10.9.0.0/16'],
      ssh: [],
    };
    const lab = cluster('lab', { workers: 2, sourceRanges });
    await lab.make();
    const small = gcp.snapshot();

    const larger = lab.resources({ workers: 4 });
    await larger.make('workers', supplies);
    await larger.routeToWorkers(supplies);
    const pool = gcp.call(
      'GET',
      `${regional}/targetPools/lab-x7k2p-ingress-target-pool`,
    );
    expect(
      pool.instances.map((link: string) => link.split('/zones/')[1]),
    ).toEqual(
      ['a', 'b', 'c', 'a'].map(
        (zone, index) =>
          `${region}-${zone}/instances/lab-x7k2p-worker-${index}`,
      ),
    );

    gcp.call('DELETE', `${zonal}/instances/lab-x7k2p-worker-3`);
    expect(await lab.resources().surplusWorkers()).toMatchObject([
      { name: 'lab-x7k2p-worker-2' },
    ]);
    await lab.resources().removeSurplusWorkers();
    expect(gcp.snapshot()).toEqual(small);
  });
});

describe('a teardown', () => {
  it.each(['lab2', 'lab-x7k2p'])(
    'takes what the cluster made itself, and nothing of %s',
    async name => {
      const { gcp, cluster } = await start();
      const [neighbour, lab] = [cluster(name, { workers: 2 }), cluster('lab')];
      await neighbour.make();
      actAsCluster(`${name}-x7k2p`);
      const alone = gcp.snapshot();
      await lab.make();
      actAsCluster('lab-x7k2p');

      await lab.resources({ workers: 2 }).tearDown();
      expect(gcp.snapshot()).toEqual(alone);
      await neighbour.resources().removeBootstrap();
      await neighbour.tearDown();
      expect(gcp.snapshot()).toEqual(before);
    },
  );

  it('lists what it cannot remove, removes the rest, and finishes on a retry', async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab');
    await lab.make(['load-balancers', 'dns', 'firewall']);
    const target = `regions/${region}/targetPools/lab-x7k2p-api-target-pool`;
    post(`${regional}/forwardingRules`, { name: 'theirs', target });

    const failure = await lab.tearDown().catch(thrown => thrown);
    expect(failure.message.split('\n').slice(1)).toEqual([
      expect.stringMatching(
        /^The target pool lab-x7k2p-api-target-pool in sandbox-clusters: .*theirs/,
      ),
      'The HTTP health check lab-x7k2p-api-http-health-check in sandbox-clusters: The target pool lab-x7k2p-api-target-pool needs it.',
    ]);
    expect(
      Object.keys(gcp.snapshot()).filter(path => path.includes('lab')),
    ).toHaveLength(2);

    gcp.call('DELETE', `${regional}/forwardingRules/theirs`);
    await lab.tearDown();
    expect(gcp.snapshot()).toEqual(before);
  });

  it('finds its public records though the target names no zone by now, and keeps one that was repointed', async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab');
    await lab.make();
    const records = () =>
      gcp
        .call('GET', `${publicZone}/rrsets`)
        .rrsets.filter(({ name }: any) => name.includes('.lab.'));
    const old = records().find(({ name }: any) => name.startsWith('api'));
    const moved = { ...old, rrdatas: ['198.51.100.9'] };
    post(`${publicZone}/changes`, { deletions: [old], additions: [moved] });

    expect(await lab.resources({ publicZone: undefined }).tearDown()).toEqual([
      expect.stringContaining('It points at 198.51.100.9'),
    ]);
    expect(records()).toEqual([moved]);
  });
});

describe('NAT', () => {
  it('is made once for two clusters at a time, and goes with the last', async () => {
    const { gcp, cluster } = await start();
    const [lab, lab2] = [cluster('lab'), cluster('lab2')];
    await Promise.all([lab, lab2].map(each => each.make(['nat', 'firewall'])));
    expect(routers()).toEqual(['databases', 'lab-x7k2p-router']);

    expect(await lab.tearDown()).toEqual([
      'The router lab-x7k2p-router in sandbox-network: It is still needed by the cluster lab2-x7k2p.',
    ]);
    await lab2.tearDown();
    expect(gcp.snapshot()).toEqual(before);
  });

  it('is made again if it went before the cluster could claim it', async () => {
    const { cluster } = await start();
    const [lab, lab2] = [cluster('lab'), cluster('lab2')];
    await lab.make(['nat']);
    await lab2.make(['nat']);
    await lab.tearDown();
    await lab2.make(stages.slice(1, stages.indexOf('control-plane')));
    expect(routers()).toEqual(['databases', 'lab2-x7k2p-router']);
  });

  it("stays for somebody else's machine in the subnet", async () => {
    const { cluster } = await start();
    const lab = cluster('lab');
    await lab.make(['nat']);
    addInstance('jump-host');
    expect(await lab.tearDown()).toEqual([
      expect.stringContaining('the instance jump-host'),
    ]);
    expect(routers()).toContain('lab-x7k2p-router');
  });

  it('stays once somebody has widened it to another subnet', async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab');
    await lab.make(['nat']);
    const { targetLink: name } = post(`${host}/regions/${region}/subnetworks`, {
      name: 'theirs',
      network,
      ipCidrRange: '10.7.0.0/24',
    });
    const router = `${host}/regions/${region}/routers/lab-x7k2p-router`;
    const { nats } = structuredClone(gcp.call('GET', router));
    nats[1].subnetworks.push({ name, sourceIpRangesToNat: ['ALL_IP_RANGES'] });
    gcp.call('PATCH', router, { nats });

    expect(await lab.tearDown()).toEqual([
      expect.stringContaining('the NAT lab-x7k2p-nat-worker'),
    ]);
    expect(routers()).toContain('lab-x7k2p-router');
  });

  it("of the network team's is used for its subnet, and never removed", async () => {
    const { gcp, cluster } = await start();
    const lab = cluster('lab', { computeSubnet: 'databases' });
    await lab.make(['nat']);
    const { nats } = gcp.call(
      'GET',
      `${host}/regions/${region}/routers/lab-x7k2p-router`,
    );
    expect(nats).toMatchObject([{ name: 'lab-x7k2p-nat-master' }]);
    await lab.tearDown();
    expect(gcp.snapshot()).toEqual(before);
  });
});
