import type { Environment, Fact, Size } from '@slipway/plugin-cluster-common';
import cronstrue from 'cronstrue';
import { attempt, compact, lowerFirst, round, sumBy, upperFirst } from 'lodash';
import { cronFault } from './plan/rules/cron';
import { machineTypeOf, resourcesOf } from './profile/machines';
import type { Profile } from './profile/schema';
import {
  profileReferenceOf,
  type ShootSpec,
  type Worker,
  workersOf,
} from './shoot';

export function environmentOf(spec: ShootSpec): Environment | undefined {
  return spec.purpose === 'production' ? 'production' : undefined;
}

export function sizeOf(spec: ShootSpec, profile?: Profile): Size {
  const workers = workersOf(spec);
  const range = (perNode: (index: number) => number): Size['nodes'] => {
    const total = (bound: 'minimum' | 'maximum'): number =>
      round(
        sumBy(
          [...workers.entries()],
          ([index, pool]) => (pool[bound] ?? 0) * perNode(index),
        ),
        2,
      );
    return { min: total('minimum'), max: total('maximum') };
  };
  const nodes = range(() => 1);
  const machines = compact(
    workers.map(worker => profile && machineTypeOf(profile, worker)),
  ).map(resourcesOf);
  if (!profile || machines.length < workers.length) return { nodes };
  return {
    nodes,
    cpus: range(index => machines[index].cpus),
    memoryGiB: range(index => machines[index].memoryGiB),
  };
}

export function imageOf({ machine }: Worker): string | undefined {
  return join([machine?.image?.name, machine?.image?.version], ' ');
}

export function nodeRange({ min, max }: Size['nodes']): string {
  const range = min === max ? `${max}` : `${min} to ${max}`;
  return `${range} ${range === '1' ? 'node' : 'nodes'}`;
}

export function poolFacts(spec: ShootSpec, profile?: Profile): Fact[] {
  const workers = workersOf(spec);
  if (workers.length === 0) {
    return [{ label: 'Pools', value: 'None: a control plane without nodes' }];
  }
  return workers.map((worker, index) => {
    const { name, minimum = 0, maximum = 0, machine, volume, zones } = worker;
    const type = profile && machineTypeOf(profile, worker);
    const size = type && resourcesOf(type);
    const nodes = [
      nodeRange({ min: minimum, max: maximum }),
      machine?.type && `of ${machine.type}`,
      size && `(${size.cpus} CPUs, ${size.memoryGiB} GiB)`,
    ];
    const parts = [
      join(nodes, ' '),
      imageOf(worker),
      volume?.size && `${volume.size} volume`,
      zones?.length ? `in ${zones.join(', ')}` : undefined,
    ];
    return { label: `Pool ${name || index + 1}`, value: join(parts) ?? '' };
  });
}

/** Everything but the version and the pools, which a status has fields for. */
export function settingFacts(spec: ShootSpec): Fact[] {
  const { provider, networking, controlPlane } = spec;
  const tolerance = controlPlane?.highAvailability?.failureTolerance?.type;
  const ranges = (['nodes', 'pods', 'services'] as const).map(
    key => networking?.[key] && `${key} ${networking[key]}`,
  );
  return Object.entries({
    Infrastructure: provider?.type,
    Region: spec.region,
    'Cloud profile': profileReferenceOf(spec)?.name,
    Credentials: spec.credentialsBindingName ?? spec.secretBindingName,
    Purpose: spec.purpose ?? 'evaluation',
    'Control plane': tolerance
      ? `Survives the failure of a ${tolerance}`
      : 'Not highly available',
    Network: join([networking?.type, ...ranges]),
    'Floating pool': provider?.infrastructureConfig?.floatingPoolName,
    'Load balancer': provider?.controlPlaneConfig?.loadBalancerProvider,
    Maintenance: describeMaintenance(spec),
    Hibernation: describeHibernation(spec),
  }).flatMap(([label, value]) => (value ? [{ label, value }] : []));
}

/** On without the block, and off in a block that leaves it out. */
export function updatesKubernetes({ maintenance }: ShootSpec): boolean {
  return !maintenance?.autoUpdate || !!maintenance.autoUpdate.kubernetesVersion;
}

export function describeMaintenance(spec: ShootSpec): string | undefined {
  const { timeWindow, autoUpdate } = spec.maintenance ?? {};
  if (!timeWindow?.begin || !timeWindow.end) return undefined;
  const clock = (time: string): string =>
    time
      .replace(/^(\d\d)(\d\d)\d\d([+-]\d\d)(\d\d)$/, '$1:$2 UTC$3:$4')
      .replace('+00:00', '');
  const updates = join(
    [
      updatesKubernetes(spec) && 'Kubernetes patches',
      autoUpdate?.machineImageVersion !== false &&
        workersOf(spec).length > 0 &&
        'machine images',
    ],
    ' and ',
  );
  return `Daily from ${clock(timeWindow.begin)} to ${clock(timeWindow.end)}; ${
    updates ? `updates ${updates}` : 'no automatic updates'
  }`;
}

function describeHibernation(spec: ShootSpec): string {
  const state = spec.hibernation?.enabled && 'hibernated';
  return upperFirst(join([state, describeSchedules(spec)], '; ') ?? 'never');
}

export function describeSchedules({
  hibernation,
}: ShootSpec): string | undefined {
  const schedules = (hibernation?.schedules ?? []).map(
    ({ start, end, location }) =>
      `${join([start && `sleeps ${inWords(start)}`, end && `wakes ${inWords(end)}`], ' and ')} (${location || 'UTC'})`,
  );
  return join(schedules, '; ');
}

/** Quotes a line that Gardener refuses, or that only it understands. */
function inWords(line: string): string {
  const words =
    !cronFault(line) &&
    attempt(() => cronstrue.toString(line, { use24HourTimeFormat: true }));
  return typeof words === 'string' ? lowerFirst(words) : `at "${line}"`;
}

function join(
  parts: (string | false | undefined)[],
  separator = ', ',
): string | undefined {
  return compact(parts).join(separator) || undefined;
}
