import { isEqual, uniq } from 'lodash';
import { each, metadataShape, type Fields } from '../kubernetes/decode';
import { invalid, StatusError } from '../kubernetes/errors';
import { checkMetadata } from '../kubernetes/metadataRules';
import type { ApiObject, Resource, ResourceType } from '../kubernetes/objects';
import { clusters, configs, drivers, secrets, type Cluster } from './types';

const clusterFields: Fields = {
  spec: {
    ...each(
      'string',
      'kubernetesVersion cloudCredentialSecretName defaultPodSecurityAdmissionConfigurationTemplateName defaultClusterRoleForProjectMembers',
    ),
    ...each(
      'any',
      'agentEnvVars localClusterAuthEndpoint clusterAgentDeploymentCustomization fleetAgentDeploymentCustomization',
    ),
    enableNetworkPolicy: 'bool',
    rkeConfig: {
      additionalManifest: 'string',
      ...each(
        'any',
        `machinePools machinePoolDefaults machineGlobalConfig machineSelectorConfig machineSelectorFiles
        chartValues upgradeStrategy registries etcd networking dataDirectories`,
      ),
    },
  },
};

const configFields: Fields = {
  ...each(
    'string',
    `authUrl region endpointType cacert username userId password domainId domainName userDomainId userDomainName
    tenantId tenantName tenantDomainId tenantDomainName applicationCredentialId applicationCredentialName
    applicationCredentialSecret flavorId flavorName imageId imageName netId netName floatingipPool secGroups
    availabilityZone sshUser sshPort keypairName privateKeyFile userDataFile volumeSize ipVersion activeTimeout`,
  ),
  ...each('bool', 'bootFromVolume configDrive insecure'),
};

/** The rules of Rancher's webhook on names. Like it, this lets a Cluster name what is not there yet. */
function refusalOf({ metadata: { name }, spec }: Cluster): string | undefined {
  const pools = spec.rkeConfig?.machinePools?.map(pool => pool.name) ?? [];
  if (
    name === 'local' ||
    /^c-.{5}$/.test(name) ||
    !/^[a-z0-9][-a-z0-9]{0,61}[a-z0-9]$/.test(name)
  ) {
    return 'a cluster name has 2 to 63 lower-case letters, digits or hyphens, and is neither "local" nor like "c-xxxxx"';
  }
  if (pools.some(pool => pool.length > 63))
    return 'a pool name has at most 63 characters';
  return uniq(pools).length < pools.length
    ? 'two pools have one name'
    : undefined;
}

function served(
  type: ResourceType,
  fields: Fields,
  check?: (object: ApiObject) => void,
): Resource {
  return {
    ...type,
    strategy: {
      shape: {
        ...each('string', 'apiVersion kind'),
        metadata: metadataShape,
        status: 'any',
        ...fields,
      },
      admit(object, old): void {
        const faults = checkMetadata(object.metadata);
        if (faults.length > 0)
          throw invalid(type, object.metadata.name, faults);
        check?.(object);
        if (old && !isEqual(object.spec, old.spec)) {
          object.metadata.generation = (old.metadata.generation ?? 0) + 1;
        }
      },
      admitDelete: () => {},
      warnings: () => [],
    },
  };
}

export const resources: Resource[] = [
  served(clusters, clusterFields, object => {
    const refusal = refusalOf(object as Cluster);
    if (refusal) {
      throw new StatusError(
        400,
        `admission webhook "rancher.cattle.io.clusters.provisioning.cattle.io" denied the request: ${refusal}`,
      );
    }
  }),
  served(configs, configFields),
  served(secrets, { type: 'string', data: { '*': 'string' } }),
  served(drivers, { spec: 'any' }),
];
