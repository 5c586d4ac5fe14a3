import { isEqual, sumBy } from 'lodash';
import {
  duplicate,
  invalidValue,
  notAllowed,
  oneOf,
  unsupported,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import type { ProfileSpec, Shoot, Worker } from '../types';
import { architectureOf, poolNamed, runsOn } from './resolve';
import { classify, isActive, isPartial } from './versions';

interface Pool {
  path: string;
  worker: Worker;
  before?: Worker;
  profile: ProfileSpec;
  /** The profile's entries for the zones that the pool uses. */
  zones: ProfileSpec['regions'][number]['zones'];
}

function names(entries: Array<{ name: string }>): string[] {
  return entries.map(({ name }) => name);
}

function checkMachineType({
  path,
  worker: { machine },
  before,
  profile,
  zones,
}: Pool): FieldError[] {
  if (
    machine.type === before?.machine.type &&
    machine.architecture === before.machine.architecture
  )
    return [];
  const faults = (type: ProfileSpec['machineTypes'][number]): string =>
    [
      type.usable ? '' : 'is unusable, ',
      zones.some(zone => zone.unavailableMachineTypes?.includes(type.name))
        ? 'is unavailable in at least one zone, '
        : '',
      architectureOf(type) === machine.architecture
        ? ''
        : `does not support CPU architecture "${machine.architecture}", `,
    ].join('');
  const supported = names(
    profile.machineTypes.filter(type => !faults(type)),
  ).sort();
  const chosen = profile.machineTypes.find(({ name }) => name === machine.type);
  if (!chosen)
    return [unsupported(`${path}.machine.type`, machine.type, supported)];
  return faults(chosen)
    ? [
        invalidValue(
          `${path}.machine.type`,
          machine.type,
          `machine type "${machine.type}" ${faults(chosen)}supported types are [${supported.join(' ')}]`,
        ),
      ]
    : [];
}

function checkImage({
  path,
  worker: { machine },
  before,
  profile,
}: Pool): FieldError[] {
  if (
    isEqual(machine.image, before?.machine.image) &&
    machine.architecture === before?.machine.architecture
  )
    return [];
  const offered = profile.machineImages.flatMap(({ name, versions }) =>
    versions.map(entry => ({ ...entry, id: `${name}:${entry.version}` })),
  );
  const valid = offered.filter(
    entry => runsOn(entry, machine.architecture) && (before || isActive(entry)),
  );
  const chosen = offered.find(
    ({ id }) => id === `${machine.image?.name}:${machine.image?.version}`,
  );
  if (chosen && valid.includes(chosen)) return [];
  let fault = 'is not supported';
  if (chosen)
    fault = `'${chosen.id}' ${isActive(chosen) ? `does not support CPU architecture "${machine.architecture}"` : 'is expired'}`;
  return [
    invalidValue(
      `${path}.machine.image`,
      machine.image,
      `machine image version ${fault}, supported machine image versions are: [${valid.map(({ id }) => id).join(' ')}]`,
    ),
  ];
}

function checkVolume({
  path,
  worker: { volume },
  before,
  profile,
  zones,
}: Pool): FieldError[] {
  if (!volume?.type || isEqual(volume, before?.volume)) return [];
  const { volumeTypes = [] } = profile;
  const available = volumeTypes.filter(
    ({ name }) =>
      !zones.some(zone => zone.unavailableVolumeTypes?.includes(name)),
  );
  const chosen = volumeTypes.find(({ name }) => name === volume.type);
  if (!chosen)
    return [unsupported(`${path}.volume.type`, volume.type, names(available))];
  if (!available.includes(chosen)) {
    return [
      invalidValue(
        `${path}.volume.type`,
        volume.type,
        `volume type "${volume.type}" is unavailable in at least one zone, supported types are [${names(available).join(' ')}]`,
      ),
    ];
  }
  return parseInt(volume.size ?? '', 10) < parseInt(chosen.minSize ?? '0', 10)
    ? [
        invalidValue(
          `${path}.volume.size`,
          volume.size,
          `size must be >= ${chosen.minSize}`,
        ),
      ]
    : [];
}

function checkZones(
  { path, worker: { zones = [] }, before }: Pool,
  offered: string[],
): FieldError[] {
  if (isEqual(zones, before?.zones)) return [];
  return zones.flatMap((zone, index) =>
    zones.indexOf(zone) < index
      ? [duplicate(`${path}.zones[${index}]`, zone)]
      : oneOf(`${path}.zones[${index}]`, zone, offered),
  );
}

function checkVersion(
  { spec }: Shoot,
  old: Shoot | undefined,
  profile: ProfileSpec,
): FieldError[] {
  const { version } = spec.kubernetes;
  if (version === old?.spec.kubernetes.version || isPartial(version)) return [];
  const offered = profile.kubernetes.versions.filter(
    entry => isActive(entry) || (old && classify(entry) === 'expired'),
  );
  return oneOf(
    'spec.kubernetes.version',
    version,
    offered.map(entry => entry.version),
  );
}

/** Checks only what changed, so a Shoot may keep a value that the profile has dropped. */
export function checkAgainstProfile(
  shoot: Shoot,
  old: Shoot | undefined,
  profile: ProfileSpec,
): FieldError[] {
  const { region, provider } = shoot.spec;
  const errors = [
    ...checkVersion(shoot, old, profile),
    ...(region === old?.spec.region
      ? []
      : oneOf('spec.region', region, names(profile.regions))),
  ];
  if (provider.type !== profile.type) {
    return [
      ...errors,
      invalidValue(
        'spec.provider.type',
        provider.type,
        `provider type in shoot must equal provider type of referenced CloudProfile: "${profile.type}"`,
      ),
    ];
  }
  const regionZones =
    profile.regions.find(({ name }) => name === region)?.zones ?? [];
  provider.workers?.forEach((worker, index) => {
    const zones = regionZones.filter(({ name }) =>
      worker.zones?.includes(name),
    );
    const pool = {
      path: `spec.provider.workers[${index}]`,
      worker,
      before: poolNamed(old, worker.name),
      profile,
      zones,
    };
    errors.push(
      ...checkMachineType(pool),
      ...checkImage(pool),
      ...checkVolume(pool),
      ...checkZones(pool, names(regionZones)),
    );
  });
  const limit = profile.limits?.maxNodesTotal ?? Infinity;
  if (sumBy(provider.workers, 'minimum') > limit) {
    errors.push(
      notAllowed(
        'spec.provider.workers',
        `the total minimum node count of all worker pools must not exceed ${limit} nodes configured as total limit in the cloud profile`,
      ),
    );
  }
  return errors;
}
