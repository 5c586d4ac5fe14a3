import {
  cloudOptionGroups,
  type CloudOption,
  type CloudOptionGroup,
  type CloudOptions,
  type CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';

export type OptionValue = string | number | boolean;

export interface Setting {
  group: CloudOptionGroup;
  option: CloudOption;
  value: OptionValue;
}

/** The same for `auth-url`, `auth_url` and `authURL`. */
export function looseKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, '');
}

export function findGroup(key: string): CloudOptionGroup | undefined {
  return cloudOptionGroups.find(({ id }) => looseKey(id) === looseKey(key));
}

/** Keystone's and the OpenStack client's words for the same things. */
function inProviderWords(key: string): string {
  return looseKey(key)
    .replace(/^project/, 'tenant')
    .replace(/^regionname$/, 'region');
}

export function findOption(
  group: CloudOptionGroup,
  key: string,
): CloudOption | undefined {
  const wanted = inProviderWords(key);
  return group.options.find(option => looseKey(option.key) === wanted);
}

export function hasOption(
  kind: CloudProviderKind,
  { only }: CloudOption,
): boolean {
  return only === undefined || only === kind;
}

/** What is set, in the table's order. */
export function settingsOf(options: CloudOptions): Setting[] {
  return cloudOptionGroups.flatMap(group =>
    group.options.flatMap(option => {
      const value = options[group.id]?.[option.key];
      return value === undefined ? [] : [{ group, option, value }];
    }),
  );
}

export function optionsOf(settings: Setting[]): CloudOptions {
  const options: CloudOptions = {};
  for (const { group, option, value } of settings) {
    options[group.id] = { ...options[group.id], [option.key]: value };
  }
  return options;
}
