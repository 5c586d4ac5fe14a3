import { invalidValue, type FieldError } from '../../kubernetes/fieldErrors';
import type {
  ImageVersion,
  MachineType,
  ProfileSpec,
  Shoot,
  Worker,
} from '../types';
import { isPartial, newest } from './versions';

export function architectureOf(type: MachineType | undefined): string {
  return type?.capabilities?.architecture?.[0] ?? type?.architecture ?? 'amd64';
}

export function runsOn(
  image: ImageVersion,
  architecture: string = 'amd64',
): boolean {
  return (
    image.capabilityFlavors?.flatMap(flavor => flavor.architecture) ??
    image.architectures ??
    []
  ).includes(architecture);
}

export function poolNamed(
  shoot: Shoot | undefined,
  name: string,
): Worker | undefined {
  return shoot?.spec.provider.workers?.find(pool => pool.name === name);
}

/** Completes a version such as "1.33", on update too. */
export function resolveVersion(
  { spec }: Shoot,
  profile: ProfileSpec,
  classifications: string[],
): FieldError[] {
  const { version } = spec.kubernetes;
  if (!isPartial(version)) return [];
  const resolved = newest(
    profile.kubernetes.versions,
    version,
    classifications,
  );
  if (!resolved) {
    return [
      invalidValue(
        'spec.kubernetes.version',
        version,
        `couldn't find a suitable version for ${version}. Suitable versions have a non-expired expiration date and are no 'preview' versions. 'Preview'-classified versions have to be selected explicitly`,
      ),
    ];
  }
  spec.kubernetes.version = resolved;
  return [];
}

/** Gives each pool an architecture and a whole image. An existing pool keeps its own. */
export function resolveImages(
  shoot: Shoot,
  old: Shoot | undefined,
  profile: ProfileSpec,
): FieldError[] {
  return (shoot.spec.provider.workers ?? []).flatMap(
    ({ name, machine }, index) => {
      const path = `spec.provider.workers[${index}].machine.image`;
      machine.architecture ??= architectureOf(
        profile.machineTypes.find(type => type.name === machine.type),
      );
      const before = poolNamed(old, name)?.machine.image;
      const wanted =
        !machine.image || machine.image.name === before?.name
          ? { ...before, ...machine.image }
          : machine.image;
      machine.image = wanted;
      if (!isPartial(wanted.version ?? '')) return [];

      const images = profile.machineImages.filter(
        image => !wanted.name || image.name === wanted.name,
      );
      if (!images.length)
        return [invalidValue(path, wanted.name, 'image is not supported')];
      for (const image of images) {
        const fitting = image.versions.filter(entry =>
          runsOn(entry, machine.architecture),
        );
        const version = newest(fitting, wanted.version ?? '', [
          'supported',
          'deprecated',
        ]);
        if (!version) continue;
        machine.image = { ...wanted, name: image.name, version };
        return [];
      }
      return [
        invalidValue(
          path,
          wanted,
          `no valid machine image found that supports architecture \`${machine.architecture}\``,
        ),
      ];
    },
  );
}
