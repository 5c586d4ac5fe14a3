import type { JsonObject } from '@backstage/types';
import type {
  CloudOptions,
  MachinePool,
  RancherSpec,
} from '@slipway/plugin-cluster-common/internal';
import { get, merge, omit, pickBy } from 'lodash';
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Flavor, SignIn } from '../../connectors/openstack';
import { markAnnotation } from '../shared/mark';
import {
  checkCloudOptions,
  controllerChart,
  writeManifests,
} from '../shared/openstack/cloudProvider';
import type { Config } from './config';
import { clusterType, configType, openStackAnnotation } from './objects';
import type { Surroundings } from './Site';
import { noteFor, roleFields, versionOf } from './spec';

export interface Identity {
  name: string;
  namespace: string;
  /** The cluster's id. A plan and an export have none. */
  mark?: string;
}

export const controllerSecretKey = 'cloud-config.yaml';

/** Ends in a digest, so that an earlier cluster's leftovers are never in the way. */
function nameOf(
  { name, mark }: Identity,
  part: string,
  content?: object,
): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([mark, content]))
    .digest('hex');
  return `${name}-${part}-${digest.slice(0, 8)}`;
}

/** Other servers get another config, so that one write of the Cluster makes a whole change. */
export function configNameOf(identity: Identity, pool: MachinePool): string {
  return nameOf(identity, pool.name, [
    pool.flavor,
    pool.image,
    pool.zone,
    pool.diskGiB,
  ]);
}

export function cloudOptionsOf({ cloudProvider }: RancherSpec): CloudOptions {
  return checkCloudOptions(cloudProvider, { kind: 'external', path: [] })
    .options;
}

export function chartManifest(name: string, spec: RancherSpec): string {
  const podCidr = get(spec, 'spec.rkeConfig.machineGlobalConfig.cluster-cidr');
  return writeManifests([
    controllerChart({
      clusterName: name,
      kubernetesVersion: versionOf(spec),
      options: cloudOptionsOf(spec),
      podCidr: z.string().safeParse(podCidr).data,
    }),
  ]);
}

export function poolEntry(pool: MachinePool, configName: string): JsonObject {
  return {
    name: pool.name,
    quantity: pool.count,
    ...Object.fromEntries(
      roleFields.map(([role, field]) => [field, pool.roles.includes(role)]),
    ),
    machineConfigRef: { kind: configType.kind, name: configName },
  };
}

export function newPoolEntry(
  identity: Identity,
  pool: MachinePool,
): JsonObject {
  return {
    ...poolEntry(pool, configNameOf(identity, pool)),
    drainBeforeDelete: true,
  };
}

/** Names its Secrets, and holds no credential. Without options, it has no cloud controller. */
export function clusterManifest(
  identity: Identity,
  spec: RancherSpec,
): JsonObject {
  const { name, namespace, mark } = identity;
  const file = {
    key: controllerSecretKey,
    path: `/var/lib/rancher/rke2/server/manifests/${controllerSecretKey}`,
    permissions: '0600',
  };
  const controller = spec.cloudProvider && {
    machineGlobalConfig: {
      'cloud-provider-name': 'external',
      'disable-cloud-controller': true,
    },
    additionalManifest: chartManifest(name, spec),
    machineSelectorFiles: [
      {
        machineLabelSelector: {
          matchLabels: { 'rke.cattle.io/control-plane-role': 'true' },
        },
        fileSources: [
          { secret: { name: nameOf(identity, 'cloud-config'), items: [file] } },
        ],
      },
    ],
  };
  const annotations = {
    [openStackAnnotation]: noteFor(spec),
    ...(mark && { [markAnnotation]: mark }),
  };
  return {
    ...clusterType,
    metadata: { name, namespace, annotations },
    spec: merge({}, spec.spec, {
      // In the Cluster's own namespace, where the Cluster can own it.
      cloudCredentialSecretName: nameOf(identity, 'credential'),
      rkeConfig: {
        ...controller,
        machinePools: spec.machines.pools?.map(pool =>
          newPoolEntry(identity, pool),
        ),
      },
    }),
  };
}

/** Who the node driver signs in as, less the secret. */
export function accountFields(signIn: SignIn): JsonObject {
  return pickBy({
    authUrl: signIn.authUrl,
    region: signIn.region,
    endpointType: `${signIn.interface}URL`,
    cacert: signIn.caCert,
    username: signIn.username,
    userId: signIn.userId,
    userDomainId: signIn.userDomainId,
    userDomainName: signIn.userDomainName,
    // An application credential is bound to its project, and takes no scope.
    tenantId: signIn.applicationCredentialSecret ? undefined : signIn.projectId,
    tenantName: signIn.projectName,
    tenantDomainId: signIn.projectDomainId,
    tenantDomainName: signIn.projectDomainName,
    applicationCredentialId: signIn.applicationCredentialId,
    applicationCredentialName: signIn.applicationCredentialName,
  });
}

/** What all of a cluster's servers have in common. */
export function placeFields(
  { securityGroups, sshUser }: Config,
  { machines }: RancherSpec,
  { networks, subnets }: Pick<Surroundings, 'networks' | 'subnets'>,
): JsonObject {
  return pickBy({
    netId: subnets.find(({ id }) => id === machines.subnet)?.network_id,
    floatingipPool: networks.find(({ id }) => id === machines.floatingNetwork)
      ?.name,
    secGroups: securityGroups.join(','),
    sshUser,
  });
}

/** @param common - Fields for every pool, or another pool's whole config. */
export function configManifest(
  identity: Identity,
  pool: MachinePool,
  common: JsonObject,
  flavors: Flavor[],
): JsonObject {
  const isFlavorId =
    flavors.some(({ id }) => id === pool.flavor) &&
    !flavors.some(({ name }) => name === pool.flavor);
  const isImageId = z.guid().safeParse(pool.image).success;
  const own = {
    flavorName: !isFlavorId && pool.flavor,
    flavorId: isFlavorId && pool.flavor,
    imageName: !isImageId && pool.image,
    imageId: isImageId && pool.image,
    availabilityZone: pool.zone,
    bootFromVolume: pool.diskGiB !== undefined,
    volumeSize: pool.diskGiB?.toString(),
  };
  return {
    ...configType,
    metadata: {
      name: configNameOf(identity, pool),
      namespace: identity.namespace,
    },
    ...omit(common, 'metadata', 'status', ...Object.keys(own)),
    ...pickBy(own),
  };
}

/** The Cluster and its machine configs as one file. */
export function clusterFile(
  identity: Identity,
  spec: RancherSpec,
  {
    common,
    flavors,
    remark,
  }: { common: JsonObject; flavors: Flavor[]; remark: string },
): { path: string; content: string } {
  const configs = spec.machines.pools?.map(pool =>
    configManifest(identity, pool, common, flavors),
  );
  const manifests = [clusterManifest(identity, spec), ...(configs ?? [])];
  return {
    path: 'cluster.yaml',
    content: `# ${remark}\n${writeManifests(manifests)}`,
  };
}
