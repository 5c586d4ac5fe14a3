import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Fact,
  type Plan,
} from '@slipway/plugin-cluster-common';
import {
  type CloudOptions,
  cloudProviderKindOf,
  rkeNetworkPlugins,
} from '@slipway/plugin-cluster-common/internal';
import { get } from 'lodash';
import {
  type Layout,
  machineFacts,
  machinesOf,
} from '../shared/openstack/machines';

export const optionsPath = ['cloud_provider', 'openstackCloudProvider'];

export function versionOf(spec: JsonObject): string {
  const version = spec.kubernetes_version;
  return typeof version === 'string' ? version : '';
}

export function pluginOf(spec: JsonObject): string {
  return `${get(spec, 'network.plugin') || rkeNetworkPlugins[0]}`;
}

/** Of a spec that a plan has pinned. */
export function optionsOf(spec: JsonObject): CloudOptions {
  return get(spec, optionsPath, {}) as CloudOptions;
}

/** Of a spec that a plan has pinned. */
export function layoutOf(name: string, spec: JsonObject): Layout {
  const machines = machinesOf(spec);
  if (!machines) throw new Error(`The spec of ${name} has no machines.`);
  return { cluster: name, machines };
}

export function specAfter({ intent }: Plan, previous: JsonObject): JsonObject {
  return intent.spec ?? applyPatch(previous, intent.patch ?? {});
}

export function factsOf(
  spec: JsonObject,
  ofMachines: Fact[] = machineFacts(layoutOf('', spec).machines),
): Fact[] {
  const version = versionOf(spec);
  return [
    { label: 'Kubernetes', value: version },
    {
      label: 'Cloud provider',
      value:
        cloudProviderKindOf(version) === 'in-tree'
          ? 'Built into Kubernetes'
          : 'External controller',
    },
    { label: 'Network plugin', value: pluginOf(spec) },
    ...ofMachines,
  ];
}
