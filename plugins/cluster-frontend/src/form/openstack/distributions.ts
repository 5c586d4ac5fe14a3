import type { JsonObject } from '@backstage/types';
import {
  type CloudOption,
  type CloudProviderKind,
  type MachineRole,
  cloudOptionGroups,
  cloudProviderKindOf,
  rancherNetworkPlugins,
  rkeNetworkPlugins,
} from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import { textAt } from '../spec/paths';

export interface PlacedOption extends CloudOption {
  label: string;
  /** As findings spell it: `load_balancer["subnet-id"]`. */
  path: string;
}

export interface OptionGroup {
  title: string;
  options: PlacedOption[];
}

/** All that differs between the forms of the providers on OpenStack. */
export interface Distribution {
  /** What it imports, as in "Import a cluster.yml". */
  file: { noun: string; formats: string };
  roles: readonly MachineRole[];
  takesExistingServers: boolean;
  /** Whether a pool that exists can get another flavor, zone or disk. */
  replacesServers?: boolean;
  versionPath?: string;
  networkPlugin?: { path: string; names: readonly string[] };
  /** Where its spec says that Kubernetes runs on the machines already. */
  deployedPath?: string;
  /** Holds the options of `optionGroups`. */
  optionsPath: string;
  optionGroups: OptionGroup[];
  cloudProviderKind(spec: JsonObject): CloudProviderKind;
}

/** The same in every one's spec. */
export const paths = {
  machines: 'machines',
  subnet: 'machines.subnet',
  floatingNetwork: 'machines.floatingNetwork',
  pools: 'machines.pools',
  servers: 'machines.servers',
};

const nodeRoles = ['controlplane', 'etcd', 'worker'] as const;

function optionsAt(
  optionsPath: string,
): Pick<Distribution, 'optionsPath' | 'optionGroups'> {
  const optionGroups = cloudOptionGroups.map(({ id, title, options }) => ({
    title,
    options: options
      .filter(option => !option.fromTarget)
      .map(option => ({
        ...option,
        label: option.key,
        path: `${optionsPath}.${z.core.toDotPath([id, option.key])}`,
      })),
  }));
  return { optionsPath, optionGroups };
}

const rke: Distribution = {
  file: {
    noun: 'cluster.yml',
    formats: 'Optional: start from your own cluster.yml or cloud.conf',
  },
  roles: nodeRoles,
  takesExistingServers: true,
  versionPath: 'kubernetes_version',
  networkPlugin: { path: 'network.plugin', names: rkeNetworkPlugins },
  ...optionsAt('cloud_provider.openstackCloudProvider'),
  cloudProviderKind: spec =>
    cloudProviderKindOf(textAt(spec, 'kubernetes_version') ?? ''),
};

const rancher: Distribution = {
  file: {
    noun: 'cluster file',
    formats: 'Optional: start from a file of your own',
  },
  roles: nodeRoles,
  takesExistingServers: false,
  replacesServers: true,
  versionPath: 'spec.kubernetesVersion',
  networkPlugin: {
    path: 'spec.rkeConfig.machineGlobalConfig.cni',
    names: rancherNetworkPlugins,
  },
  ...optionsAt('cloudProvider'),
  cloudProviderKind: () => 'external',
};

const mirantisParameters = new Map([
  ['subnet-id', 'kubernetes_openstack_provider_lbaas_subnet_id'],
  ['floating-network-id', 'kubernetes_openstack_provider_floating_net_id'],
]);

const mirantis: Distribution = {
  file: {
    noun: 'model file',
    formats: "Optional: start from a cluster's kubernetes/init.yml",
  },
  roles: ['salt-master', ...nodeRoles],
  takesExistingServers: true,
  deployedPath: 'deployed',
  optionsPath: '_param',
  optionGroups: cloudOptionGroups.map(({ title, options }) => ({
    title,
    options: options.flatMap(option => {
      const label = mirantisParameters.get(option.key);
      return label ? [{ ...option, label, path: `_param.${label}` }] : [];
    }),
  })),
  cloudProviderKind: () => 'external',
};

export const distributions = { rke, rancher, mirantis };
