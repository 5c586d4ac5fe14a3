import { kebabCase } from 'lodash';
import { parseQuantity } from '../../../../connectors/kubernetes';
import { error } from '../../../shared/findings';
import { defaultCri, isUpdatedInPlace } from '../../profile/machines';
import { type Worker, workerPath, workersOf } from '../../shoot';
import {
  checkChoice,
  type Findings,
  required,
  type RuleContext,
} from './context';

const longestName = 15;

export function* checkPools({ spec, profile }: RuleContext): Findings {
  const workers = workersOf(spec);
  const names = new Set<string | undefined>();
  for (const [index, worker] of workers.entries()) {
    const path = workerPath(index);
    yield* checkPoolName(worker.name, `${path}.name`, names);
    names.add(worker.name);
    yield* checkBounds(worker, path);
    yield* checkRollout(worker, path);
    yield* checkZones(worker, path);
    for (const volume of volumesOf(worker, path)) {
      yield* checkVolumeSize(volume.size, `${volume.path}.size`);
    }
    if (!profile && !worker.machine?.type) {
      yield required(
        `${path}.machine.type`,
        "Name one of the cloud profile's machine types.",
      );
    }
    if (worker.machine?.architecture) {
      yield* checkChoice(
        {
          path: `${path}.machine.architecture`,
          noun: 'architecture',
          code: 'architecture-unknown',
        },
        worker.machine.architecture,
        ['amd64', 'arm64'],
      );
    }
    if (worker.cri) {
      yield* checkChoice(
        {
          path: `${path}.cri.name`,
          noun: 'container runtime',
          code: 'cri-unknown',
        },
        worker.cri.name,
        [defaultCri],
      );
    }
  }
  if (workers.length > 0) yield* checkRoomForSystemComponents(workers);
}

export function volumesOf(
  { volume, dataVolumes = [] }: Worker,
  path: string,
): { path: string; type?: string; size?: string }[] {
  return [
    ...(volume ? [{ ...volume, path: `${path}.volume` }] : []),
    ...dataVolumes.map((each, index) => ({
      ...each,
      path: `${path}.dataVolumes[${index}]`,
    })),
  ];
}

function* checkPoolName(
  name: string | undefined,
  path: string,
  taken: Set<string | undefined>,
): Findings {
  if (!name) {
    yield required(path, 'Name the pool, for instance "worker".');
  } else if (
    name.length > longestName ||
    !/^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/.test(name)
  ) {
    const nearest = kebabCase(name)
      .replace(/[^a-z0-9-]/g, '')
      .slice(0, longestName)
      .replace(/^-+|-+$/g, '');
    yield error(
      'pool-name-invalid',
      path,
      `A pool's name has at most ${longestName} lower-case letters, digits and inner hyphens. Use ${nearest || 'worker'}.`,
    );
  } else if (taken.has(name)) {
    yield error(
      'pool-name-taken',
      path,
      `Another pool is named ${name}. Give each its own name.`,
    );
  }
}

function* checkBounds({ minimum, maximum }: Worker, path: string): Findings {
  for (const [key, value] of Object.entries({ minimum, maximum })) {
    if (value === undefined) {
      yield required(
        `${path}.${key}`,
        `Give the pool's ${key} number of nodes.`,
      );
    } else if (value < 0) {
      yield error('pool-bounds', `${path}.${key}`, 'Use 0 or more.');
    }
  }
  if (
    minimum !== undefined &&
    maximum !== undefined &&
    maximum >= 0 &&
    maximum < minimum
  ) {
    yield error(
      'pool-bounds',
      `${path}.maximum`,
      `The maximum is below the minimum. Use ${minimum} or more, or lower the minimum.`,
    );
  }
}

function* checkRollout(worker: Worker, path: string): Findings {
  // In-place updates have other defaults, which the dry run knows.
  if (isUpdatedInPlace(worker)) return;
  const { maxSurge = 1, maxUnavailable = 0 } = worker;
  for (const [key, value] of Object.entries({ maxSurge, maxUnavailable })) {
    if (typeof value === 'number' ? value < 0 : !/^\d+%$/.test(value)) {
      yield error(
        'pool-rollout',
        `${path}.${key}`,
        'Use a whole number from 0 up, without quotes, or a percentage such as "25%".',
      );
    }
  }
  const amount = (value: string | number): number =>
    parseInt(String(value), 10);
  if (String(maxUnavailable).endsWith('%') && amount(maxUnavailable) > 100) {
    yield error('pool-rollout', `${path}.maxUnavailable`, 'Use 100% or less.');
  }
  if (amount(maxSurge) === 0 && amount(maxUnavailable) === 0) {
    yield error(
      'pool-rollout',
      `${path}.maxUnavailable`,
      'With maxSurge and maxUnavailable both 0, no node could ever be replaced. Set one of them to 1.',
    );
  }
}

function* checkZones({ zones = [] }: Worker, path: string): Findings {
  const seen = new Set<string>();
  for (const [index, zone] of zones.entries()) {
    if (seen.has(zone)) {
      yield error(
        'zone-twice',
        `${path}.zones[${index}]`,
        `${zone} is listed twice. Remove one.`,
      );
    }
    seen.add(zone);
  }
}

function* checkVolumeSize(size: string | undefined, path: string): Findings {
  if (!size) {
    yield required(path, 'Give the size, for instance 50Gi.');
  } else if (!/^\d+Gi$/.test(size)) {
    // Someone who writes 50, 50G or 50 GB means 50Gi.
    const [, meant] = /^(\d+) ?(g|gi|gb|gib)?$/i.exec(size) ?? [];
    const nearest =
      meant ?? Math.ceil((parseQuantity(size) ?? 50 * 2 ** 30) / 2 ** 30);
    yield error(
      'volume-size-invalid',
      path,
      `A size is a whole number of Gi. Use ${nearest}Gi.`,
    );
  }
}

function* checkRoomForSystemComponents(workers: Worker[]): Findings {
  const hosts = [...workers.entries()].filter(
    ([, { maximum, systemComponents }]) =>
      maximum !== 0 && systemComponents?.allow !== false,
  );
  if (hosts.length === 0) {
    yield error(
      'no-system-pool',
      'spec.provider.workers',
      'System components need a pool to run on. Give one a maximum of 1 or more and leave its systemComponents.allow true.',
    );
  }
  const zonesOf = ({ zones = [] }: Worker): string[] =>
    [...new Set(zones)].sort();
  const spansItsZones = (worker: Worker): boolean =>
    (worker.maximum ?? Infinity) >= zonesOf(worker).length;
  const covered = new Set(
    hosts
      .filter(([, each]) => spansItsZones(each))
      .map(([, each]) => String(zonesOf(each))),
  );
  for (const [index, worker] of hosts) {
    const zones = zonesOf(worker);
    if (!covered.has(String(zones)) && (worker.maximum ?? 0) > 0) {
      yield error(
        'pool-smaller-than-zones',
        `${workerPath(index)}.maximum`,
        `The maximum counts all zones together, and system components need a node in each. Use ${zones.length} or more.`,
      );
    }
  }
}
