import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import type {
  MachinePool,
  MachineRole,
  RancherSpec,
} from '@slipway/plugin-cluster-common/internal';
import { attempt, get } from 'lodash';
import { z } from 'zod';
import { withNameOrId } from '../shared/openstack/machines/layout';
import {
  type Cluster,
  openStackAnnotation,
  readMachineConfig,
} from './objects';
import { cniPath, settingsOf, versionPath } from './settings';
import type { Surroundings } from './Site';

/** In the order that every spec has them. */
export const roleFields = [
  ['controlplane', 'controlPlaneRole'],
  ['etcd', 'etcdRole'],
  ['worker', 'workerRole'],
] as const satisfies [MachineRole, string][];

const noteSchema = z.object({
  subnet: z.string(),
  floatingNetwork: z.string().optional(),
  cloudProvider: jsonObjectSchema.optional(),
});

type Note = z.infer<typeof noteSchema>;

export function versionOf(spec: RancherSpec): string {
  return String(get(spec, versionPath) ?? '');
}

export function cniOf(spec: RancherSpec): string {
  return String(get(spec, cniPath) ?? '');
}

export function noteFor({ machines, cloudProvider }: RancherSpec): string {
  const { subnet, floatingNetwork } = machines;
  return JSON.stringify({ subnet, floatingNetwork, cloudProvider });
}

export function noteOn({ metadata }: Cluster): Note | undefined {
  return noteSchema.safeParse(
    attempt(JSON.parse, metadata.annotations[openStackAnnotation]),
  ).data;
}

export function poolsOf(
  { pools }: Cluster,
  configs: Surroundings['configs'],
): MachinePool[] {
  return pools.map(pool => {
    const config = readMachineConfig(configs.get(pool.machineConfigRef.name));
    const { availabilityZone: zone, volumeSize: diskGiB } = config;
    return {
      name: pool.name,
      count: pool.quantity,
      roles: roleFields
        .filter(([, field]) => pool[field])
        .map(([role]) => role),
      flavor: config.flavorName || config.flavorId,
      image: config.imageName || config.imageId,
      ...(zone && { zone }),
      ...(config.bootFromVolume && diskGiB > 0 && { diskGiB }),
    };
  });
}

/** Holds no credential, whoever built the cluster. */
export function specOf(
  cluster: Cluster,
  surroundings: Surroundings,
): RancherSpec {
  const { cloudProvider, ...network } =
    noteOn(cluster) ?? networkOf(cluster, surroundings);
  const pools = poolsOf(cluster, surroundings.configs).map(pool => ({
    ...pool,
    flavor: flavorNameOf(pool.flavor, surroundings.flavors),
  }));
  return {
    spec: settingsOf(cluster.spec).settings,
    machines: { ...network, pools },
    ...(cloudProvider && { cloudProvider }),
  };
}

/** As a plan pins it. Else any change of a pool that names its flavor by id would replace its servers. */
function flavorNameOf(given: string, flavors: Surroundings['flavors']): string {
  const [flavor] = withNameOrId(flavors, given);
  return flavor && withNameOrId(flavors, flavor.name).length === 1
    ? flavor.name
    : given;
}

/** The node driver knows networks, not subnets. The subnet is empty if the project has no such network. */
function networkOf(
  { pools }: Cluster,
  { configs, networks, subnets }: Surroundings,
): Note {
  const { netId, netName, floatingipPool } = readMachineConfig(
    configs.get(pools[0]?.machineConfigRef.name),
  );
  const idOf = (wanted: string): string | undefined =>
    wanted
      ? networks.find(({ id, name }) => id === wanted || name === wanted)?.id
      : undefined;
  const networkId = idOf(netId || netName);
  const floatingNetwork = idOf(floatingipPool);
  return {
    subnet: subnets.find(each => each.network_id === networkId)?.id ?? '',
    ...(floatingNetwork && { floatingNetwork }),
  };
}

/** For a spec that `specOf` or a plan has made, which need not meet the rules for a request. */
export function storedSpec(spec: JsonObject | undefined): RancherSpec {
  return spec as RancherSpec;
}
