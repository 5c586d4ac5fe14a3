import { intersection, round, uniq } from 'lodash';
import semver from 'semver';
import { parseQuantity } from '../../../connectors/kubernetes';
import type { Worker } from '../shoot';
import type { ImageVersion, MachineType, Profile } from './schema';

const defaultArchitecture = 'amd64';
export const defaultCri = 'containerd';

export function machineTypeOf(
  profile: Profile,
  worker: Worker,
): MachineType | undefined {
  return profile.machineTypes.find(({ name }) => name === worker.machine?.type);
}

export function resourcesOf(type: MachineType): {
  cpus: number;
  memoryGiB: number;
} {
  return {
    cpus: parseQuantity(type.cpu ?? 0) ?? 0,
    memoryGiB: round((parseQuantity(type.memory ?? 0) ?? 0) / 2 ** 30, 2),
  };
}

export function architectureOf(profile: Profile, type: MachineType): string {
  return (
    type.capabilities?.architecture?.[0] ??
    type.architecture ??
    definedArchitectures(profile)?.[0] ??
    defaultArchitecture
  );
}

export function imageArchitectures(
  profile: Profile,
  { architectures, capabilityFlavors }: ImageVersion,
): string[] {
  const defined = definedArchitectures(profile);
  if (defined && capabilityFlavors.length > 0) {
    return uniq(
      capabilityFlavors.flatMap(each => each.architecture ?? defined),
    );
  }
  return architectures ?? defined ?? [defaultArchitecture];
}

export function imageCris({ cri }: ImageVersion): string[] {
  return cri.length > 0 ? cri.map(({ name }) => name) : [defaultCri];
}

/** Why a pool cannot run an image version, as a clause; nothing if it can. */
export function imageMisfit(
  profile: Profile,
  image: ImageVersion,
  worker: Worker,
  controlPlaneVersion: string | undefined,
): string | undefined {
  const type = machineTypeOf(profile, worker);
  const architecture = type
    ? architectureOf(profile, type)
    : worker.machine?.architecture;
  if (
    architecture &&
    !imageArchitectures(profile, image).includes(architecture)
  ) {
    return `is not built for ${architecture}`;
  }
  if (type && !hasCapabilities(profile, image, type)) {
    return `lacks the capabilities that ${type.name} needs`;
  }
  if (!imageCris(image).includes(defaultCri)) {
    return `does not support ${defaultCri}`;
  }
  if (isUpdatedInPlace(worker) && !image.inPlaceUpdates?.supported) {
    return 'cannot be updated in place';
  }
  const kubelet = semver.valid(
    worker.kubernetes?.version || controlPlaneVersion,
  );
  const constraint = image.kubeletVersionConstraint;
  // A constraint that only Go's semver can read is left to the dry run.
  const range =
    constraint && semver.validRange(constraint.replaceAll(',', ' '));
  return kubelet && range && !semver.satisfies(kubelet, range)
    ? `needs Kubernetes ${constraint}`
    : undefined;
}

export function isUpdatedInPlace(worker: Worker): boolean {
  return worker.updateStrategy?.endsWith('InPlaceUpdate') ?? false;
}

/** A capability that is not stated has every value that the profile defines. */
function hasCapabilities(
  { machineCapabilities }: Profile,
  { capabilityFlavors }: ImageVersion,
  { capabilities }: MachineType,
): boolean {
  return (
    capabilityFlavors.length === 0 ||
    capabilityFlavors.some(flavor =>
      machineCapabilities.every(
        ({ name, values }) =>
          intersection(flavor[name] ?? values, capabilities?.[name] ?? values)
            .length > 0,
      ),
    )
  );
}

function definedArchitectures(profile: Profile): string[] | undefined {
  return profile.machineCapabilities.find(({ name }) => name === 'architecture')
    ?.values;
}
