import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type {
  CloudOptions,
  CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';
import { groupBy } from 'lodash';
import type { SignIn } from '../../../../connectors/openstack';
import { checkSignIn, signInOptions } from './signIn';
import { hasOption, optionsOf, settingsOf, type Setting } from './table';

export interface CloudConfig {
  /** As `checkCloudOptions` returns them. */
  options: CloudOptions;
  /** The target's `clusterCredentials`. Left out for a plan or an export. */
  signIn?: SignIn;
}

/** Throws an `InputError` if the credentials cannot be carried. */
export function writeCloudConf(
  config: CloudConfig,
  kind: CloudProviderKind,
): string {
  return toIni(settingsFor(config, kind), quote);
}

/**
 * The value of `cloud_provider` in a `cluster.yml`. Throws an `InputError` if
 * the credentials cannot be carried.
 */
export function rkeCloudProvider(
  config: CloudConfig,
  kind: CloudProviderKind,
): JsonObject {
  if (kind === 'external') return { name: 'external' };
  const settings = settingsFor(config, kind);
  // RKE takes request-timeout only as a number, and the provider only with a unit.
  if (config.options.metadata?.['request-timeout']) {
    const text = toIni(settings, value => `"${escapeForRke(value)}"`);
    return { name: 'openstack', customCloudProvider: text };
  }
  const quoted = settings.map(({ value, ...setting }) => ({
    ...setting,
    value: typeof value === 'string' ? quoteForRke(value) : value,
  }));
  return { name: 'openstack', openstackCloudProvider: optionsOf(quoted) };
}

/** A `cluster.yml` as Rancher's cluster file, which has no nodes. */
export function nestForRancher({
  cluster_name: name,
  nodes: _,
  ...config
}: JsonObject): JsonObject {
  return { ...(name && { name }), rancher_kubernetes_engine_config: config };
}

function settingsFor(
  { options, signIn }: CloudConfig,
  kind: CloudProviderKind,
): Setting[] {
  const refusal =
    signIn &&
    checkSignIn({ signIn, options }, kind).find(
      ({ severity }) => severity === 'error',
    );
  if (refusal) throw new InputError(refusal.message);

  const chosen = optionsOf(
    settingsOf(options).filter(({ option }) => !option.fromTarget),
  );
  const global = {
    ...(signIn && signInOptions(signIn, kind)),
    ...chosen.global,
  };
  return settingsOf({ ...chosen, global }).filter(({ option }) =>
    hasOption(kind, option),
  );
}

function toIni(
  settings: Setting[],
  writeText: (text: string) => string,
): string {
  const sections = groupBy(settings, ({ group }) => group.section);
  return Object.entries(sections)
    .map(([section, members]) => {
      const lines = members.map(
        ({ option, value }) =>
          `${option.key} = ${typeof value === 'string' ? writeText(value) : value}\n`,
      );
      return `[${section}]\n${lines.join('')}`;
    })
    .join('\n');
}

function quote(text: string): string {
  return `"${text.replace(/[\\"]/g, '\\$&')}"`;
}

/** RKE puts the file on the nodes with `echo -e`, which halves each pair of backslashes. */
function escapeForRke(text: string): string {
  return text.replaceAll('\\', '\\\\\\\\').replaceAll('"', '\\"');
}

/** RKE copies a value into the file as it is, so the YAML has to hold gcfg's quotes. */
function quoteForRke(text: string): string {
  if (/^[\w.,:/@+=-]+$/.test(text)) return text;
  // Around a backtick RKE adds quotes itself, and a second pair would cancel them.
  return text.includes('`') ? escapeForRke(text) : `"${escapeForRke(text)}"`;
}
