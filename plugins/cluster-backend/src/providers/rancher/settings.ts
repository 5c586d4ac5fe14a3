import type { JsonObject, JsonValue } from '@backstage/types';
import { isEmpty, isPlainObject, merge } from 'lodash';
import type { Reference } from '../provider';
import { formatPath } from '../shared/findings';

// The settings are the part of a Cluster's spec that Slipway's spec holds as it is.

export const versionPath = 'spec.kubernetesVersion';
export const cniPath = 'spec.rkeConfig.machineGlobalConfig.cni';

type Keys = (string | number)[];

const owned = new Set([
  'spec.cloudCredentialSecretName',
  'spec.rkeConfig.machinePools',
  'spec.rkeConfig.machineSelectorFiles',
  'spec.rkeConfig.machineGlobalConfig["cloud-provider-name"]',
  'spec.rkeConfig.machineGlobalConfig["disable-cloud-controller"]',
]);

/** No settings: Rancher acts once when one changes, or builds on something other than the pools. */
const operations = new Set([
  'spec.clusterAPIConfig',
  'spec.redeploySystemAgentGeneration',
  'spec.rkeConfig.etcdSnapshotCreate',
  'spec.rkeConfig.etcdSnapshotRestore',
  'spec.rkeConfig.infrastructureRef',
  'spec.rkeConfig.provisionGeneration',
  'spec.rkeConfig.rotateCertificates',
  'spec.rkeConfig.rotateEncryptionKeys',
]);

/** Free text, in which a credential cannot be told from the rest. */
const freeForm = new Set([
  'spec.agentEnvVars',
  'spec.rkeConfig.additionalManifest',
  'spec.rkeConfig.chartValues',
  'spec.rkeConfig.machineSelectorConfig',
]);

const freeFormOption = /(-extra-env|^private-registry)$/;

const credentialKey =
  /(token|password|secret|secret-key|access-key|cloud-provider-config|datastore-endpoint)$/i;
/** In a URL, after its name in an argument, YAML or JSON, or in PEM. */
const credentialText =
  /:\/\/[^/\s@]+@|(token|password|secret|(secret|access|api)[-_]?key)[\\"' ]{0,4}(=|:(?!\/\/))|PRIVATE KEY-/i;

export interface Withheld {
  path: string;
  reason: 'owned' | 'operation' | 'credential';
}

export function isMap(value: JsonValue | undefined): value is JsonObject {
  return isPlainObject(value);
}

function reasonToWithhold(
  value: JsonValue,
  keys: Keys,
): Withheld['reason'] | undefined {
  const path = formatPath(keys);
  if (owned.has(path)) return 'owned';
  if (operations.has(path)) return 'operation';
  const key = String(keys.at(-1));
  const isCredential =
    freeForm.has(path) ||
    freeFormOption.test(key) ||
    (!isMap(value) && credentialKey.test(key)) ||
    // A list is written whole, so it is shown whole or not at all.
    (!isMap(value) && credentialText.test(JSON.stringify(value)));
  return isCredential ? 'credential' : undefined;
}

/** Rancher writes these out for fields that were left unset. RKE2's own options mean their `false`. */
function isUnset(value: JsonValue | undefined, keys: Keys): boolean {
  if (value === false || value === 0) {
    return (
      !keys.includes('machineGlobalConfig') &&
      keys.at(-1) !== 'ignoreDaemonSets'
    );
  }
  return typeof value === 'number' || value === true ? false : isEmpty(value);
}

/** A Cluster's spec less what is unset, what Slipway writes itself, one-off operations, and what can hold a credential. */
export function settingsOf(spec: JsonObject): {
  settings: JsonObject;
  withheld: Withheld[];
} {
  const withheld: Withheld[] = [];
  const keep = (map: JsonObject, parent: Keys): JsonObject =>
    Object.fromEntries(
      Object.entries(map).flatMap(([key, value = null]) => {
        const keys = [...parent, key];
        if (isUnset(value, keys)) return [];
        const reason = reasonToWithhold(value, keys);
        if (reason) withheld.push({ path: formatPath(keys), reason });
        const kept = !reason && isMap(value) ? keep(value, keys) : value;
        return reason || isUnset(kept, keys) ? [] : [[key, kept]];
      }),
    );
  // Always there, so that no change removes them along with what is withheld in them.
  const parents = { rkeConfig: { machineGlobalConfig: {} } };
  return { settings: merge(parents, keep(spec, ['spec'])), withheld };
}

function leavesOf(
  value: JsonValue | undefined,
  keys: Keys,
): { keys: Keys; value?: JsonValue }[] {
  if (!isMap(value)) return [{ keys, value }];
  return Object.entries(value).flatMap(([key, each]) =>
    leavesOf(each, [...keys, key]),
  );
}

/** The fields at or below a place in the settings that Slipway passes on unchecked. */
export function unmodelledIn(
  value: JsonValue | undefined,
  keys: Keys,
): string[] {
  return leavesOf(value, keys)
    .filter(leaf => leaf.value !== undefined)
    .map(leaf => formatPath(leaf.keys))
    .filter(path => path !== versionPath && path !== cniPath);
}

/** The secrets and servers that are named at or below a place in the settings. */
export function referencesIn(
  value: JsonValue | undefined,
  keys: Keys,
): Reference[] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => referencesIn(item, [...keys, index]));
  }
  if (isMap(value)) {
    return Object.entries(value).flatMap(([key, each]) =>
      referencesIn(each, [...keys, key]),
    );
  }
  if (typeof value !== 'string') return [];

  const path = formatPath(keys);
  const key = String(keys.findLast(each => typeof each === 'string'));
  if (
    /(secretName|cloudCredentialName)$/i.test(key) ||
    value.startsWith('secret://')
  ) {
    return [{ kind: 'secret', path, name: value.replace('secret://', '') }];
  }
  const isHost = /(endpoints?|registry)$/i.test(key);
  const url =
    /[a-z]{1,10}:\/\/\S+/i.exec(value)?.[0] ??
    (isHost ? `https://${value}` : '');
  const name = URL.parse(url)?.hostname;
  return name ? [{ kind: 'server', path, name }] : [];
}
