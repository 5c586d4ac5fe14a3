import { layoutFor } from './__testUtils__/layouts';
import { permissionsOf, quotaOf } from './demands';
import { listByProject } from './describe';
import { unknownInfraId, type Layout } from './layout';
import { isIn, stages, type Row } from './rows';
import { rowsOf } from './table';

const ranges = { api: ['10.9.0.0/16'], ingress: ['10.9.0.0/16'], ssh: [] };
const open = layoutFor('lab');
const narrow = layoutFor('lab', { sourceRanges: ranges });
const internal = layoutFor('lab', {
  publish: 'Internal',
  sourceRanges: ranges,
});

function neededBy(row: Row): Row[] {
  return row.needs.flatMap(need => [need, ...neededBy(need)]);
}

function listed(layout: Layout, project: string, noun: string) {
  return listByProject(rowsOf(layout))
    [project].filter(({ title }) => title.startsWith(noun))
    .map(({ title, detail }) => `${title.slice(noun.length + 1)}: ${detail}`);
}

describe.each([
  ['a public cluster', open],
  ['a public cluster with narrow ranges', narrow],
  ['an internal cluster', internal],
])('the table of %s', (_, layout) => {
  const rows = rowsOf(layout);

  it('has every row need what it refers to', () => {
    const resources = rows.filter(row => row.kind === 'compute');
    const unmet = resources.flatMap(row =>
      resources
        .filter(({ path }) => JSON.stringify(row.body).includes(`"${path}"`))
        .filter(other => !neededBy(row).includes(other))
        .map(other => `${row.name} refers to ${other.name}`),
    );
    expect(unmet).toEqual([]);
  });

  it('has no row need a later stage, or one that goes with bootstrap', () => {
    const rank = (row: Row) => stages.findIndex(stage => stage === row.stage);
    const wrong = rows.filter(row =>
      row.needs.some(
        need =>
          rank(need) > rank(row) ||
          (need.stage === 'bootstrap' && row.stage !== 'bootstrap'),
      ),
    );
    expect(wrong).toEqual([]);
  });

  it('fits its names with the longest id, in the longest zone', () => {
    const zones = ['northamerica-northeast1-a'];
    const longest = rowsOf({
      ...layout,
      infraId: `${'a'.repeat(21)}-x7k2p`,
      controlPlane: { ...layout.controlPlane, zones },
      workers: { ...layout.workers, zones },
    });
    const tooLong = longest.filter(
      ({ kind, name }) =>
        kind !== 'record' && name.length > (kind === 'account' ? 30 : 63),
    );
    expect(tooLong).toEqual([]);
  });
});

describe("a plan's list", () => {
  it('gives each firewall rule with its ports, sources and targets', () => {
    const probes =
      '35.191.0.0/16, 130.211.0.0/22, 209.85.152.0/22, 209.85.204.0/22';
    const rules = listed(
      { ...open, infraId: unknownInfraId },
      'sandbox-network',
      'firewall rule',
    );
    expect(rules.map(rule => rule.replaceAll('<infra-id>-', ''))).toEqual([
      'api: tcp 6443 from 198.51.100.0/24 to master',
      `health-checks: tcp 6080, 6443, 22624 from ${probes} to master`,
      'etcd: tcp 2379-2380 from master to master',
      'control-plane: tcp 6443, 10257, 10259, 22623 from master, worker to master',
      'internal-network: icmp; tcp 22 from 10.0.0.0/16 to master, worker',
      'internal-cluster: udp 500, 4500, 4789, 6081, 9000-9999, 30000-32767; tcp 10250, 9000-9999, 30000-32767; esp from master, worker to master, worker',
      'bootstrap-in-ssh: tcp 22 from 198.51.100.8/32 to bootstrap',
      `ingress-health-checks: tcp 1936 from ${probes} to worker`,
      'ingress-router: tcp 80, 443 from 0.0.0.0/0, master, worker to worker',
    ]);
  });

  it("gives a pool's own network tags", () => {
    const workers = { ...open.workers, tags: ['to-databases'] };
    expect(
      listed({ ...open, workers }, 'sandbox-clusters', 'instance'),
    ).toContainEqual(expect.stringMatching(/worker-0: .*tags to-databases$/));
  });

  it('has no rule and no address for SSH from nowhere', () => {
    const names = rowsOf(narrow).map(({ name }) => name);
    expect(names.filter(name => /ssh|bootstrap-public/.test(name))).toEqual([]);
  });

  it('gives an internal cluster nothing public', () => {
    expect(listed(internal, 'sandbox-clusters', 'address')).toEqual([
      'lab-x7k2p-cluster-ip: internal',
      'lab-x7k2p-ingress-ip: internal',
    ]);
    expect(listed(internal, 'sandbox-clusters', 'DNS record')).toEqual([]);
  });

  it.each([
    ['the public address, if that is open to all', open, 'ingress-public-ip'],
    ['an internal address, if the ranges are narrow', narrow, 'ingress-ip'],
  ])('has a cluster reach its own routes at %s', (_, layout, address) => {
    expect(listed(layout, 'sandbox-network', 'DNS record')).toEqual([
      expect.stringMatching(/^api\.lab\..*-cluster-ip$/),
      expect.stringMatching(/^api-int\.lab\..*-cluster-ip$/),
      `*.apps.lab.gcp.example.com.: in lab-x7k2p-private-zone, to lab-x7k2p-${address}`,
    ]);
  });

  it('has no router where a NAT covers both subnets', () => {
    expect(rowsOf(open, []).filter(isIn('routers'))).toEqual([]);
  });
});

describe('what the rows demand', () => {
  it('counts quota at the peak, by project', () => {
    const needs = quotaOf(rowsOf(open), () => 4).map(
      ({ project, metric, amount }) => `${project} ${metric} ${amount}`,
    );
    expect(needs).toEqual(
      expect.arrayContaining([
        'sandbox-clusters N2_CPUS 28',
        'sandbox-clusters SSD_TOTAL_GB 896',
        'sandbox-clusters STATIC_ADDRESSES 3',
        'sandbox-clusters INTERNAL_ADDRESSES 1',
        'sandbox-clusters INSTANCE_GROUPS 4',
        'sandbox-network STATIC_ADDRESSES 2',
        'sandbox-network FIREWALLS 9',
        'sandbox-network ROUTERS 1',
      ]),
    );
  });

  it('asks for the right to make a router only where one is made', () => {
    const inHost = (rows: Row[]) => permissionsOf(rows)['sandbox-network'];
    expect(inHost(rowsOf(open))).toContain('compute.routers.create');
    expect(inHost(rowsOf(open, []))).not.toContain('compute.routers.create');
    expect(inHost(rowsOf(open, []))).toContain('compute.addresses.get');
    expect(inHost(rowsOf(open))).not.toContain('compute.instances.create');
  });
});
