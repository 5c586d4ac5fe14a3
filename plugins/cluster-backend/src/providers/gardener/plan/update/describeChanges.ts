import type { JsonObject, JsonValue } from '@backstage/types';
import type { Change, Difference } from '@slipway/plugin-cluster-common';
import { get, isObject, lowerFirst } from 'lodash';
import { isMap, patternOf, poolAt } from '../../addresses';
import {
  describeMaintenance,
  describeSchedules,
  nodeRange,
} from '../../describe';
import { isUpdatedInPlace } from '../../profile/machines';
import { minorOf } from '../../profile/versions';
import {
  readShootSpec,
  type ShootSpec,
  type Worker,
  workersOf,
} from '../../shoot';
import { retiredFields } from '../rules/retiredFields';
import { rolledPools } from './rolledPools';

type Effect = Pick<Change, 'description' | 'disruption'>;

const inPool = 'spec.provider.workers[]';

const nouns = new Map([
  ['spec.purpose', 'the purpose'],
  ['spec.credentialsBindingName', 'the CredentialsBinding'],
  ['spec.secretBindingName', 'the SecretBinding'],
  ['spec.addons', 'the addons'],
  ['spec.maintenance.timeWindow', 'the window'],
  ['spec.maintenance.timeWindow.begin', "the window's start"],
  ['spec.maintenance.timeWindow.end', "the window's end"],
  ['spec.maintenance.autoUpdate', 'the automatic updates'],
  [
    'spec.maintenance.autoUpdate.kubernetesVersion',
    'the automatic updates of Kubernetes',
  ],
  [
    'spec.maintenance.autoUpdate.machineImageVersion',
    'the automatic updates of images',
  ],
  [`${inPool}.minimum`, 'the minimum'],
  [`${inPool}.maximum`, 'the maximum'],
  [`${inPool}.zones`, 'the zones'],
  [`${inPool}.machine.type`, 'the machine type'],
  [`${inPool}.machine.architecture`, 'the architecture'],
  [`${inPool}.machine.image.name`, 'the image'],
  [`${inPool}.machine.image.version`, 'the image version'],
  [`${inPool}.volume`, 'the volume'],
  [`${inPool}.volume.size`, 'the volume size'],
  [`${inPool}.volume.type`, 'the volume type'],
  [`${inPool}.kubernetes.version`, 'the Kubernetes version'],
]);

const lists = new Intl.ListFormat('en-GB');

/** Says of each difference what it does to the running cluster. */
export function describeChanges(
  live: JsonObject,
  changed: JsonObject,
  differences: Difference[],
): Change[] {
  const [old, spec] = [live, changed].map(readShootSpec);
  const [oldPools, newPools] = [old, spec].map(
    each => new Map(workersOf(each).map(pool => [pool.name ?? '', pool])),
  );
  const kept = [...oldPools.keys()].filter(name => newPools.has(name));
  const minor = minorOf(spec.kubernetes?.version) ?? 0;
  const retired = retiredFields({ spec: old, document: live, bindings: {} });

  const effectOf = (difference: Difference): Effect => {
    const { address, path, after } = difference;
    const name = poolAt(address) ?? '';
    if (patternOf(address) === inPool) {
      return poolEffect(oldPools.get(name), newPools.get(name));
    }
    if (path === 'spec.hibernation.enabled') return sleepEffect(after === true);

    const since = retired.find(
      field => field.path === path && field.minor <= minor,
    )?.minor;
    const action = `${actionOf(difference, spec)}${
      since && after === undefined
        ? `, which Kubernetes 1.${since} refuses`
        : ''
    }`;
    const rolled = rolledPools(live, difference, kept).flatMap(
      each => oldPools.get(each) ?? [],
    );
    if (rolled.length > 0) {
      return {
        description: `${action}. This ${rollOf(rolled)}.`,
        disruption: 'rolling',
      };
    }
    const { minimum = 0 } = oldPools.get(name) ?? {};
    if (patternOf(address) === `${inPool}.maximum` && Number(after) < minimum) {
      return {
        description: `${action}. The pool's minimum was ${minimum}, so this drains and removes at least ${minimum - Number(after)} of its nodes.`,
        disruption: 'rolling',
      };
    }
    if (path.startsWith('spec.addons') && dropsAddon(difference)) {
      return {
        description: `${action}. This uninstalls an addon that is running; install your own first.`,
        disruption: 'destructive',
      };
    }
    return {
      description: `${action}.${asideOn(difference, kept.length > 0)}`,
      disruption: 'none',
    };
  };
  return differences.map(each => ({ ...each, ...effectOf(each) }));
}

/** Reads "replaces the 6 nodes of pool a". */
export function rollOf(pools: Worker[]): string {
  const of = (inPlace: boolean): string =>
    lists.format(
      pools.filter(pool => isUpdatedInPlace(pool) === inPlace).map(nodesOf),
    );
  return [
    of(false) && `replaces ${of(false)}`,
    of(true) && `drains and updates in place ${of(true)}`,
  ]
    .filter(Boolean)
    .join(', and ');
}

function nodesOf({ name, minimum = 0, maximum = 0 }: Worker): string {
  return `the ${nodeRange({ min: minimum, max: maximum })} of pool ${name}`;
}

function poolEffect(old: Worker | undefined, added: Worker = {}): Effect {
  if (old) {
    return {
      description: `Removes pool ${old.name}. This drains and deletes ${nodesOf(old)}, with whatever is on their own disks.`,
      disruption: 'destructive',
    };
  }
  const { name, minimum = 0, maximum = 0, machine } = added;
  return {
    description: `Adds pool ${name}, with ${nodeRange({ min: minimum, max: maximum })} of ${machine?.type}.`,
    disruption: 'none',
  };
}

function sleepEffect(sleeps: boolean): Effect {
  return sleeps
    ? {
        description:
          'Hibernates the cluster. This removes every node and stops every workload until it is woken; volumes and objects are kept.',
        disruption: 'destructive',
      }
    : { description: 'Wakes the cluster.', disruption: 'none' };
}

function actionOf(difference: Difference, spec: ShootSpec): string {
  const { address, path, before, after } = difference;
  if (path === 'spec.kubernetes.version') {
    return `Upgrades Kubernetes from ${show(before)} to ${show(after)}`;
  }
  if (path === 'spec.hibernation.schedules') {
    const schedules = describeSchedules(spec);
    return schedules
      ? `Sets the hibernation schedule: ${schedules}`
      : 'Removes the hibernation schedule';
  }
  const tolerance = spec.controlPlane?.highAvailability?.failureTolerance?.type;
  if (path.startsWith('spec.controlPlane') && tolerance) {
    return `Makes the control plane survive the failure of a ${tolerance}, which cannot be undone`;
  }

  const noun = nounOf(difference);
  const maintenance =
    /^spec\.maintenance\.(timeWindow|autoUpdate)/.test(patternOf(address)) &&
    describeMaintenance(spec);
  if (maintenance)
    return `Changes ${noun}. Maintenance then runs ${lowerFirst(maintenance)}`;
  if (after === undefined) return `Removes ${noun}`;
  if (!isShort(after))
    return `${before === undefined ? 'Adds' : 'Changes'} ${noun}`;
  return before === undefined || !isShort(before)
    ? `Sets ${noun} to ${show(after)}`
    : `Changes ${noun} from ${show(before)} to ${show(after)}`;
}

function nounOf({ address, path }: Difference): string {
  const pattern = patternOf(address);
  const pool = poolAt(address);
  const [, kind] =
    /\.(label|annotation)s$/.exec(patternOf(address.slice(0, -1))) ?? [];
  const noun =
    nouns.get(pattern) ??
    (kind
      ? `the ${kind} ${address.at(-1)}`
      : path.replace(/^spec\.(provider\.workers\[\d+\]\.)?/, ''));
  return pool === undefined ? noun : `${noun} of pool ${pool}`;
}

function asideOn(
  { address, before, after }: Difference,
  hasNodes: boolean,
): string {
  const pattern = patternOf(address);
  if (pattern === `${inPool}.maximum` && Number(after) < Number(before)) {
    return ' If more nodes than that are running, the rest are drained and removed.';
  }
  return hasNodes && pattern.endsWith('.kubernetes.version')
    ? ' No node is replaced.'
    : '';
}

function dropsAddon({ path, before, after }: Difference): boolean {
  const runs = (value: JsonValue | undefined): boolean =>
    isMap(value) &&
    (get(value, 'enabled') === true || Object.values(value).some(runs));
  return (
    !after && (runs(before) || (path.endsWith('.enabled') && before === true))
  );
}

function isShort(value: JsonValue): boolean {
  return (
    [value].flat().every(item => !isObject(item)) && show(value).length <= 80
  );
}

function show(value: JsonValue | undefined): string {
  return [value].flat().join(', ') || 'nothing';
}
