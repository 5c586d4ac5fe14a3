import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import {
  cloudOptionGroups,
  type CloudOption,
  type CloudOptionGroup,
  type CloudOptionGroupId,
  type CloudOptions,
  type CloudProviderKind,
  type Machines,
} from '@slipway/plugin-cluster-common/internal';
import { get, isPlainObject } from 'lodash';
import { error, formatPath, warning } from '../../findings';
import { suggest } from '../../suggest';
import { checkRules } from './rules';
import {
  findGroup,
  findOption,
  hasOption,
  optionsOf,
  type Setting,
} from './table';
import { faultOf } from './values';

export interface CheckedOptions {
  /** The well-formed options. */
  options: CloudOptions;
  findings: Finding[];
}

/**
 * Checks the five groups of a spec, and reports every problem at once.
 *
 * @param path - Where the groups sit in the spec.
 */
export function checkCloudOptions(
  groups: JsonValue | undefined,
  { kind, path }: { kind: CloudProviderKind; path: readonly string[] },
): CheckedOptions {
  const findings: Finding[] = [];
  const settings: Setting[] = [];
  const pathOf = (...keys: string[]): string => formatPath([...path, ...keys]);

  function entriesAt(
    value: JsonValue | undefined,
    ...keys: string[]
  ): [string, JsonValue][] {
    if (isUnset(value)) return [];
    if (!isPlainObject(value)) {
      const message = 'This must be a map of keys to values.';
      findings.push(error('option-invalid', pathOf(...keys), message));
      return [];
    }
    return Object.entries(value as JsonObject).flatMap(([key, item]) =>
      isUnset(item) ? [] : [[key, item as JsonValue]],
    );
  }

  for (const [id, members] of entriesAt(groups)) {
    const group = cloudOptionGroups.find(known => known.id === id);
    if (!group) {
      findings.push(error('option-unknown', pathOf(id), unknownGroup(id)));
      continue;
    }
    for (const [key, value] of entriesAt(members, id)) {
      const at = pathOf(id, key);
      const option = findOption(group, key);
      const fault = option && faultOf(option, value);
      if (option?.fromTarget) {
        findings.push(suppliedByTarget(option, key, at));
      } else if (option?.key !== key) {
        findings.push(error('option-unknown', at, unknownOption(group, key)));
      } else if (fault) {
        findings.push(error('option-invalid', at, fault));
      } else {
        const setting = { group, option, value } as Setting;
        settings.push(setting);
        findings.push(...checkProvider(setting, kind, at));
      }
    }
  }

  const options = optionsOf(settings);
  const isGiven = (id: string, key: string): boolean =>
    !isUnset(get(groups, [id, key]));
  return {
    options,
    findings: [...findings, ...checkRules({ options, kind, isGiven, pathOf })],
  };
}

/** RKE leaves these out of the file that it writes. */
function isUnset(value: JsonValue | undefined): boolean {
  return value === undefined || value === null || value === '' || value === 0;
}

export function unknownGroup(key: string): string {
  const meant = findGroup(key);
  if (meant) return `This group is spelled ${meant.id}.`;
  const ids = cloudOptionGroups.map(({ id }) => id);
  return (
    misplaced(key) ?? `There is no such group of options. ${suggest(key, ids)}`
  );
}

export function unknownOption(group: CloudOptionGroup, key: string): string {
  const meant = findOption(group, key);
  if (meant) return `This option is spelled ${meant.key}.`;
  const keys = group.options.map(option => option.key);
  return (
    misplaced(key) ??
    `There is no such option in ${group.id}. ${suggest(key, keys)}`
  );
}

function misplaced(key: string): string | undefined {
  for (const group of cloudOptionGroups) {
    const option = findOption(group, key);
    if (option) return `This belongs in ${group.id}, as ${option.key}.`;
  }
  return undefined;
}

function suppliedByTarget(
  option: CloudOption,
  key: string,
  path: string,
): Finding {
  const spelling = option.key === key ? '' : ` (spelled ${option.key})`;
  return error(
    'credential-in-spec',
    path,
    `A spec does not hold ${key}${spelling}: where and how a cluster signs in comes from the target's clusterCredentials. Remove it.`,
  );
}

function checkProvider(
  { group, option, value }: Setting,
  kind: CloudProviderKind,
  path: string,
): Finding[] {
  if (hasOption(kind, option)) return [];
  if (kind === 'in-tree') {
    const message = `Only the external cloud controller has ${option.key}, and Kubernetes up to 1.25 gets the built-in provider. Remove it, or choose a later version.`;
    return [error('option-needs-external', path, message)];
  }
  // Not an error, so that a cluster can be upgraded past 1.25 as it is.
  if (group.id === 'block_storage') {
    const message = `The external cloud controller does not read ${option.key}. Volumes need the Cinder CSI driver, which is installed separately.`;
    return value === false ? [] : [warning('option-ignored', path, message)];
  }
  const message = 'The external cloud controller always uses Octavia.';
  return value === false ? [warning('option-ignored', path, message)] : [];
}

/** Load balancers go on the machines' subnet and floating network, unless the options say otherwise. */
export function pinCloudOptions(
  options: CloudOptions,
  { subnet, floatingNetwork }: Pick<Machines, 'subnet' | 'floatingNetwork'>,
): CloudOptions {
  return {
    ...options,
    load_balancer: {
      'subnet-id': subnet,
      ...(floatingNetwork && { 'floating-network-id': floatingNetwork }),
      ...options.load_balancer,
    },
  };
}

type NamedId = { path: string; id: string };

/** The ids that a plan looks up, as `planMachines` takes them. */
export function cloudIdsOf(
  options: CloudOptions,
  path: readonly string[],
): { subnet?: NamedId; floatingNetwork?: NamedId; router?: NamedId } {
  const at = (group: CloudOptionGroupId, key: string): NamedId | undefined => {
    const id = options[group]?.[key];
    return id
      ? { path: formatPath([...path, group, key]), id: `${id}` }
      : undefined;
  };
  return {
    subnet: at('load_balancer', 'subnet-id'),
    floatingNetwork: at('load_balancer', 'floating-network-id'),
    router: at('route', 'router-id'),
  };
}
