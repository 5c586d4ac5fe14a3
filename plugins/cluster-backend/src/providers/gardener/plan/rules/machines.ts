import { parseQuantity } from '../../../../connectors/kubernetes';
import { error } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import { architectureOf, machineTypeOf } from '../../profile/machines';
import type { Profile, Zone } from '../../profile/schema';
import { type Worker, workerPath, workersOf } from '../../shoot';
import { checkChoice, type Findings, type ProfileContext } from './context';
import { volumesOf } from './pools';

export function* checkMachines({ spec, profile }: ProfileContext): Findings {
  const region = profile.regions.find(({ name }) => name === spec.region);
  for (const [index, worker] of workersOf(spec).entries()) {
    const path = workerPath(index);
    const zones =
      region?.zones.filter(({ name }) => worker.zones?.includes(name)) ?? [];
    yield* checkMachineType(profile, worker, zones, path);
    yield* checkVolumes(profile, worker, zones, path);
    if (!region) continue;
    for (const [position, zone] of (worker.zones ?? []).entries()) {
      yield* checkChoice(
        {
          path: `${path}.zones[${position}]`,
          noun: `zone of ${region.name} named`,
          code: 'zone-unknown',
        },
        zone,
        region.zones.map(({ name }) => name),
      );
    }
  }
}

function* checkMachineType(
  profile: Profile,
  worker: Worker,
  zones: Zone[],
  path: string,
): Findings {
  yield* checkType(
    {
      path: `${path}.machine.type`,
      noun: 'machine type',
      code: 'machine-type',
    },
    worker.machine?.type,
    profile.machineTypes,
    name => zones.find(zone => zone.unavailableMachineTypes.includes(name)),
  );

  const type = machineTypeOf(profile, worker);
  const architecture = type && architectureOf(profile, type);
  const given = worker.machine?.architecture ?? '';
  if (type && given !== architecture && ['amd64', 'arm64'].includes(given)) {
    yield error(
      'architecture-mismatch',
      `${path}.machine.architecture`,
      `${type.name} is not an ${given} machine. Use ${architecture}, or another machine type.`,
    );
  }
}

function* checkVolumes(
  profile: Profile,
  worker: Worker,
  zones: Zone[],
  pool: string,
): Findings {
  for (const { path, type, size } of volumesOf(worker, pool)) {
    if (type) {
      yield* checkType(
        { path: `${path}.type`, noun: 'volume type', code: 'volume-type' },
        type,
        profile.volumeTypes,
        name => zones.find(zone => zone.unavailableVolumeTypes.includes(name)),
      );
    }
    const minSize = profile.volumeTypes.find(
      ({ name }) => name === type,
    )?.minSize;
    const least = Math.ceil((parseQuantity(minSize ?? 0) ?? 0) / 2 ** 30);
    if (Number(/^(\d+)Gi$/.exec(size ?? '')?.[1]) < least) {
      yield error(
        'volume-too-small',
        `${path}.size`,
        `A ${type} volume cannot be this small. Use ${least}Gi or more.`,
      );
    }
  }
}

function* checkType(
  { path, noun, code }: { path: string; noun: string; code: string },
  value: string | undefined,
  types: { name: string; usable: boolean }[],
  zoneWithout: (name: string) => Zone | undefined,
): Findings {
  const valid = types
    .filter(({ name, usable }) => usable && !zoneWithout(name))
    .map(({ name }) => name);
  const type = types.find(({ name }) => name === value);
  if (!type) {
    yield* checkChoice({ path, noun, code: `${code}-unknown` }, value, valid);
  } else if (!valid.includes(type.name)) {
    const where = type.usable
      ? `in zone ${zoneWithout(type.name)?.name}`
      : 'for new pools';
    yield error(
      `${code}-unavailable`,
      path,
      `The ${noun} ${type.name} is not available ${where}. ${suggest(value, valid)}`,
    );
  }
}
