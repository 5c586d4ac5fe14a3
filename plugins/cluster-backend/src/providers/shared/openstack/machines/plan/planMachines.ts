import type { Fact, Finding, Size } from '@slipway/plugin-cluster-common';
import {
  type Machines,
  machinesSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, sumBy } from 'lodash';
import type {
  OpenStackClient,
  Subnet,
} from '../../../../../connectors/openstack';
import type { TargetRecords } from '../../../../records';
import { findingsFromZod } from '../../../findings';
import { refusedChanges } from '../changes';
import { machineFacts } from '../describe';
import { Holdings, type Machine } from '../Holdings';
import {
  type Instance,
  instancesOf,
  type Layout,
  type Maker,
  sizeOf,
  withNameOrId,
} from '../layout';
import { holderAmong } from '../tags';
import { readTopology } from '../topology';
import { checkAdditions } from './additions';
import { checkNames } from './names';
import { checkNetwork, labelOf, type NetworkIds } from './network';
import type { ResolvedPool } from './pools';
import { resolveServer } from './servers';

export interface MachinesInput extends Omit<Layout, 'machines'> {
  /** The spec's `machines`, unchecked. */
  machines: unknown;
  /** As approved, for a change. */
  previous?: Machines;
  records: TargetRecords;
  maker?: Maker;
  keyName?: string;
  /** The ids that the cloud provider's options name. */
  options?: NetworkIds;
}

export interface MachinesPlan {
  /** Pinned. Absent if malformed. */
  machines?: Machines;
  findings: Finding[];
  facts: Fact[];
  size?: Size;
  /** Those that are there already have an id and addresses. */
  instances: (Instance & Partial<Machine>)[];
  subnet?: Subnet;
  /** By pool name. */
  pools: Map<string, ResolvedPool>;
}

/** Checks a spec's machines against the cloud, and reports every problem at once. Only reads. */
export async function planMachines(
  cloud: OpenStackClient,
  input: MachinesInput,
): Promise<MachinesPlan> {
  const { cluster, nameOf, previous, keyName, maker = 'slipway' } = input;
  const parsed = machinesSchema.safeParse(input.machines);
  if (!parsed.success) {
    const findings = findingsFromZod(parsed.error, ['machines']);
    return { findings, facts: [], instances: [], pools: new Map() };
  }
  const given = parsed.data;
  const [project, topology, holdings, flavors, images, clusters] =
    await Promise.all([
      cloud.project(),
      readTopology(cloud),
      Holdings.read(cloud),
      cloud.nova.flavors(),
      given.pools?.length ? cloud.glance.images() : [],
      input.records.list(),
    ]);
  const own = clusters.find(({ name }) => name === cluster);
  const holderOf = holderAmong(clusters);
  const subnet = topology.subnets.find(({ id }) => id === given.subnet);
  const floating = topology.networks.find(
    ({ id }) => id === given.floatingNetwork,
  );

  const servers = given.servers?.map((server, index) =>
    resolveServer(server, `machines.servers[${index}]`, {
      holdings,
      flavors,
      subnet,
      own,
      holderOf,
    }),
  );
  // Prices go by a flavor's name.
  const pools = given.pools?.map(pool => {
    const name = withNameOrId(flavors, pool.flavor)[0]?.name;
    const isUnique = withNameOrId(flavors, name).length === 1;
    return isUnique ? { ...pool, flavor: name } : pool;
  });
  const machines: Machines = {
    ...given,
    ...(pools && { pools }),
    ...(servers && { servers: servers.map(({ pinned }) => pinned) }),
  };
  const layout = { cluster, nameOf, machines };
  const additions = await checkAdditions(cloud, {
    layout,
    previous,
    maker,
    keyName,
    own,
    holdings,
    catalog: { flavors, images },
  });
  const found = new Map(
    holdings.match(own, layout).found.map(each => [each.name, each]),
  );

  return {
    machines,
    findings: [
      ...checkNames(layout, maker),
      ...(previous
        ? refusedChanges({ before: previous, after: machines, maker })
        : []),
      ...checkNetwork(
        topology,
        project.id,
        networkIdsOf(machines),
        input.options ?? {},
      ),
      ...(servers ?? []).flatMap(({ findings }) => findings),
      ...additions.findings,
    ],
    facts: compact([
      {
        label: 'OpenStack project',
        value: compact([project.name, project.region]).join(' in '),
      },
      subnet && { label: 'Subnet', value: labelOf(subnet) },
      floating && { label: 'Floating network', value: labelOf(floating) },
      ...machineFacts(machines, flavors),
      ...(maker === 'slipway' && sumBy(pools, 'count') > 0
        ? accessFacts(cloud)
        : []),
    ]),
    size: sizeOf(machines, flavors),
    instances: instancesOf(layout).map(each => found.get(each.name) ?? each),
    subnet,
    pools: additions.pools,
  };
}

function networkIdsOf({ subnet, floatingNetwork }: Machines): NetworkIds {
  return {
    subnet: { path: 'machines.subnet', id: subnet },
    floatingNetwork:
      floatingNetwork === undefined
        ? undefined
        : { path: 'machines.floatingNetwork', id: floatingNetwork },
  };
}

function accessFacts({ access }: OpenStackClient): Fact[] {
  const from = (ranges: string[]): string =>
    ranges.join(', ') || "Only the cluster's own servers";
  return [
    { label: 'SSH from', value: from(access.sshFrom) },
    { label: 'Kubernetes API from', value: from(access.apiFrom) },
  ];
}
