import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { get, isObject, toPath, unset } from 'lodash';
import { error, formatPath } from '../../shared/findings';
import { parseLeniently } from '../../shared/parseLeniently';
import { forbiddenPaths } from '../read/portable';
import { shootSchema, type ShootSpec, shootType } from '../shoot';

export interface ReadSpec {
  /** The intent's spec with its type, less what `findings` refuse. */
  document: JsonObject;
  spec: ShootSpec;
  findings: Finding[];
  unmodelled: string[];
}

export function readSpec(input: JsonObject): ReadSpec {
  const { value, wellFormed, issues } = parseLeniently(shootSchema, input);
  const findings = issues.map(({ path, message }) =>
    error('field-invalid', formatPath(path), message),
  );
  for (const { path, reason } of forbiddenPaths(wellFormed)) {
    findings.push(
      error('field-forbidden', path, `Remove this field. ${reason}`),
    );
    unset(wellFormed, toPath(path));
  }
  for (const key of ['apiVersion', 'kind'] as const) {
    if (value[key] !== undefined && value[key] !== shootType[key]) {
      findings.push(error('field-invalid', key, `Use ${shootType[key]}.`));
    }
  }

  const unmodelled = [
    ...settingsInMetadata(value.metadata),
    ...pathsMissingFrom(value, wellFormed, []),
  ];
  return {
    document: { ...shootType, ...wellFormed, ...shootType },
    spec: value.spec,
    findings,
    unmodelled:
      value.spec.provider?.type === 'openstack'
        ? unmodelled
        : withWholeProviderConfigs(unmodelled, wellFormed),
  };
}

/** Under Gardener's own domain, a label or annotation is a setting like any field. */
function settingsInMetadata(metadata: object = {}): string[] {
  return Object.entries(metadata).flatMap(([map, entries]) =>
    Object.keys(entries ?? {})
      .filter(key => /^([^/]*\.)?gardener\.cloud\//.test(key))
      .map(key => formatPath(['metadata', map, key])),
  );
}

function pathsMissingFrom(
  modelled: unknown,
  whole: unknown,
  path: PropertyKey[],
): string[] {
  if (!isObject(modelled) || !isObject(whole)) return [];
  return Object.entries(whole).flatMap(([key, value]) => {
    const child = [...path, Array.isArray(whole) ? Number(key) : key];
    return Object.hasOwn(modelled, key)
      ? pathsMissingFrom(get(modelled, [key]), value, child)
      : [formatPath(child)];
  });
}

/** Only OpenStack's settings are checked here. */
function withWholeProviderConfigs(
  paths: string[],
  document: JsonObject,
): string[] {
  const configs = ['infrastructureConfig', 'controlPlaneConfig']
    .map(key => `spec.provider.${key}`)
    .filter(path => get(document, path));
  return [
    ...configs,
    ...paths.filter(path => !configs.some(config => path.startsWith(config))),
  ];
}
