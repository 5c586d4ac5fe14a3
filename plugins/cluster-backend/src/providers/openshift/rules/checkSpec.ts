import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import {
  type OpenShiftSpec,
  openShiftDefaults,
  openShiftSpecSchema,
  resolveOpenShiftSpec,
} from '@slipway/plugin-cluster-common/internal';
import { get, sortBy, uniqBy } from 'lodash';
import type { Reference } from '../../provider';
import { error, formatPath, warning } from '../../shared/findings';
import { parseLeniently } from '../../shared/parseLeniently';
import { checkFields } from './checkFields';
import { otherPlatformMessage } from './fields';
import { checkNames } from './names';
import { checkNetworks } from './networks';
import { checkPlatform } from './platform';
import { checkPools } from './pools';
import { checkServers, referencesOf } from './servers';
import { checkSourceRanges } from './sourceRanges';
import { checkSshKey } from './sshKey';
import { isObject, withoutBlanks } from './values';

/** A real spec has about 60 values, and a bundle of certificates may add 250,000 characters. */
const limits = { values: 2_000, characters: 500_000, findings: 100 };

export interface CheckedSpec {
  /** As it is to be pinned: no blank field, and the workers named and counted. */
  spec: JsonObject;
  /** The same, typed, less what is malformed. Safe to resolve whatever the findings. */
  parsed: OpenShiftSpec;
  findings: Finding[];
  unmodelled: string[];
  references: Reference[];
}

function isTooLarge(spec: JsonObject): boolean {
  const values: (JsonValue | undefined)[] = [spec];
  for (const value of values) {
    const children =
      typeof value === 'object' ? Object.values(value ?? {}) : [];
    if (values.length + children.length > limits.values) return true;
    values.push(...children);
  }
  return JSON.stringify(spec).length > limits.characters;
}

/** What leaves nothing else worth saying. */
function refusalOf(spec: JsonObject): Finding | undefined {
  if (isTooLarge(spec)) {
    const message = `A spec holds at most ${limits.values} values and ${limits.characters} characters.`;
    return error('too-large', '', message);
  }
  const path = 'installConfig.platform';
  const platform = get(spec, path);
  const message = Object.keys(isObject(platform) ? platform : {})
    .map(otherPlatformMessage)
    .find(Boolean);
  return message ? error('other-platform', path, message) : undefined;
}

/** A patch finds the workers by their name, and a change needs their number to start from. */
function tidy(input: JsonObject): JsonObject {
  const { installConfig = {} } = input;
  if (!isObject(installConfig)) return input;
  const config: JsonObject = {
    apiVersion: 'v1',
    compute: [{}],
    ...withoutBlanks(installConfig),
  };
  const { compute } = config;
  if (Array.isArray(compute) && isObject(compute[0])) {
    const { replicas } = openShiftDefaults;
    compute[0] = { name: 'worker', replicas, ...compute[0] };
  }
  return { ...input, installConfig: config };
}

function unknownKeys(value: unknown, known: object, at: string[]): Finding[] {
  const message = `There is no such field. There is: ${Object.keys(known).join(', ')}.`;
  return Object.keys(isObject(value) ? value : {})
    .filter(key => !Object.hasOwn(known, key))
    .map(key => error('field-unknown', formatPath([...at, key]), message));
}

function checkOutline(spec: JsonObject, parsed: OpenShiftSpec): Finding[] {
  const { shape } = openShiftSpecSchema;
  const { apiVersion, fips } = parsed.installConfig;
  const findings = [
    ...unknownKeys(spec, shape, []),
    ...unknownKeys(spec.sourceRanges, shape.sourceRanges.unwrap().shape, [
      'sourceRanges',
    ]),
  ];
  if (apiVersion !== 'v1') {
    findings.push(
      error('field-invalid', 'installConfig.apiVersion', 'Use v1.'),
    );
  }
  if (fips) {
    const message =
      "The installer refuses this unless the portal's own host is set up for FIPS.";
    findings.push(warning('fips-host', 'installConfig.fips', message));
  }
  return findings;
}

/**
 * Every check that needs no target, with at most one finding for each field.
 * Whether the release is given and on offer is the target's to say.
 */
export function checkSpec(input: JsonObject, name: string): CheckedSpec {
  const refusal = refusalOf(input);
  if (refusal) {
    return {
      spec: input,
      parsed: openShiftSpecSchema.parse({}),
      findings: [refusal],
      unmodelled: [],
      references: [],
    };
  }

  const spec = tidy(input);
  const { value: parsed, issues } = parseLeniently(openShiftSpecSchema, spec);
  const config = parsed.installConfig;
  const cluster = resolveOpenShiftSpec(parsed);
  const fields = checkFields(
    isObject(spec.installConfig) ? spec.installConfig : {},
  );
  const findings = [
    ...issues.map(({ path, message }) =>
      error('field-invalid', formatPath(path), message),
    ),
    ...fields.findings,
    ...checkOutline(spec, parsed),
    ...checkNames(name, cluster.baseDomain),
    ...checkPlatform(config),
    ...checkPools(cluster, config),
    ...checkNetworks(cluster, config),
    ...checkSourceRanges(cluster),
    ...checkSshKey(config),
    ...checkServers(config),
  ];
  const errorsFirst = sortBy(findings, ({ severity }) => severity !== 'error');
  return {
    spec,
    parsed,
    findings: uniqBy(errorsFirst, 'path').slice(0, limits.findings),
    unmodelled: fields.unmodelled,
    references: referencesOf(config),
  };
}
