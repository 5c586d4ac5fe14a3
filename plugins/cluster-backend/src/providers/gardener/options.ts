import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import { sortBy } from 'lodash';
import {
  architectureOf,
  imageArchitectures,
  imageCris,
  resourcesOf,
} from './profile/machines';
import { floatingPoolsOf, loadBalancerProvidersOf } from './profile/openstack';
import { type Profile, profileKinds } from './profile/schema';
import { type Offered, offered } from './profile/versions';
import { maxCombinedNameLength, type Project } from './Project';

type ProfileOptions = GardenerOptions['profiles'][number];

const longestProjectName = 10;

export async function optionsOf(project: Project): Promise<GardenerOptions> {
  const [name, profileLists, ...bindingLists] = await Promise.all([
    project.name(),
    Promise.all(profileKinds.map(kind => project.profiles(kind))),
    project.bindings('CredentialsBinding'),
    project.bindings('SecretBinding'),
  ]);
  const bindings = bindingLists.flatMap(list => list ?? []);
  const profiles = sortBy(
    profileLists.flatMap(list => list ?? []),
    ({ type }) => !bindings.some(({ types }) => types.includes(type)),
  );
  const now = new Date();
  return {
    project: name ?? project.namespace,
    maxNameLength: maxCombinedNameLength - (name?.length ?? longestProjectName),
    profiles: profiles.map(profile => profileOptions(profile, now)),
    bindings,
  };
}

function profileOptions(profile: Profile, now: Date): ProfileOptions {
  const machineTypes = profile.machineTypes
    .filter(({ usable }) => usable)
    .map(type => ({
      name: type.name,
      ...resourcesOf(type),
      architecture: architectureOf(profile, type),
    }));
  const images = profile.machineImages.map(({ name, versions }) => ({
    name,
    versions: offered(versions, now).map(version => ({
      ...versionOption(version),
      architectures: imageArchitectures(profile, version),
      cris: imageCris(version),
    })),
  }));
  return {
    kind: profile.kind,
    name: profile.name,
    type: profile.type,
    versions: offered(profile.kubernetes.versions, now).map(versionOption),
    machineTypes: sortBy(machineTypes, 'cpus', 'memoryGiB'),
    images: images.filter(({ versions }) => versions.length > 0),
    volumeTypes: profile.volumeTypes
      .filter(({ usable }) => usable)
      .map(({ name }) => name),
    regions: profile.regions.map(({ name, zones }) => ({
      name,
      zones,
      floatingPools: floatingPoolsOf(profile, name),
      loadBalancerProviders: loadBalancerProvidersOf(profile, name),
    })),
  };
}

function versionOption({
  version,
  classification,
  expiresAt,
}: Offered): ProfileOptions['versions'][number] {
  return { version, classification, expiresAt };
}
