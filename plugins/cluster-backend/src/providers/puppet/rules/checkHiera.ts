import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  PuppetModuleVersion,
  PuppetRole,
} from '@slipway/plugin-cluster-common/internal';
import { truncate } from 'lodash';
import { error, formatPath } from '../../shared/findings';
import { byLikeness } from '../../shared/suggest';
import {
  formatFaults,
  type Parameter,
  parametersOf,
  puppetType,
  refusals,
} from '../parameters';
import { checkCount, checkEach } from './limits';
import { checkNoSecret } from './secretsInText';

interface Place {
  moduleVersion: PuppetModuleVersion;
  path: (string | number)[];
  /** For the mapping of one host. */
  role?: PuppetRole;
}

const lastPart = (key: string): string => key.split('::').at(-1)!;

/** A right name under the wrong class is nearer than a wrong name in the right one. */
export function nearestKey(
  given: string,
  moduleVersion: PuppetModuleVersion,
): string {
  const keys = [...parametersOf(moduleVersion).keys()];
  const name = lastPart(given).toLowerCase();
  const namesakes = keys.filter(key => lastPart(key) === name);
  return byLikeness(given, namesakes.length > 0 ? namesakes : keys)[0];
}

function unknownKey(key: string, { moduleVersion, path }: Place): Finding {
  const at = formatPath([...path, key]);
  const shown = truncate(key, { length: 100 });
  const nearest = `The nearest key is ${nearestKey(key, moduleVersion)}.`;
  if (!key.startsWith('k8s::')) {
    const message = `${shown} is outside k8s::, and a spec sets nothing else. ${nearest}`;
    return error('key-outside-module', at, message);
  }
  const other = moduleVersion === 2 ? 3 : 2;
  const cause = parametersOf(other).has(key)
    ? `${key} is a key of puppet-k8s ${other}.x, and this site runs ${moduleVersion}.x.`
    : `puppet-k8s ${moduleVersion}.x has no key ${shown}, so Puppet would ignore it.`;
  return error('key-unknown', at, `${cause} ${nearest}`);
}

function checkSettable(
  { key, refusal, isPerHost, roles }: Parameter,
  { path, role }: Place,
): Finding | undefined {
  const at = formatPath([...path, key]);
  if (refusal) {
    const isIgnored = refusal === 'unread' || refusal === 'passed';
    const message = `${key} cannot be set. ${refusals[refusal]} Take it out.`;
    return error(isIgnored ? 'key-ignored' : 'key-owned', at, message);
  }
  if (role && !isPerHost) {
    const message = `${key} must be the same on every host. Set it for the cluster.`;
    return error('key-not-per-host', at, message);
  }
  if (role && !roles.includes(role)) {
    const message = `A ${role} never reads ${key}. Take it out.`;
    return error('key-ignored', at, message);
  }
  return undefined;
}

/** Never quotes the value, which may be a secret in the wrong place. */
function hintFor(value: JsonValue, { type }: Parameter): string {
  const { accepts } = puppetType(type);
  if (typeof value !== 'object' && accepts(String(value))) {
    return ' Put it in quotes.';
  }
  if (typeof value !== 'string') return '';
  const isQuoted = /^(true|false|\d{1,15})$/.test(value);
  if (isQuoted && accepts(JSON.parse(value.replace(/^0+\B/, '')))) {
    return ' Leave out the quotes.';
  }
  return accepts([value]) ? ' Write it as a list.' : '';
}

function checkValue(
  parameter: Parameter,
  value: JsonValue,
  { path }: Place,
): Finding[] {
  const { key, type, format } = parameter;
  const at = formatPath([...path, key]);
  const secrets = checkNoSecret(value, at);
  if (secrets.length > 0) return secrets;

  const { accepts, words } = puppetType(type);
  if (!accepts(value)) {
    const message = `${key} must be ${type}: ${words}.${hintFor(value, parameter)}`;
    return [error('type-mismatch', at, message)];
  }
  return checkEach(format ? formatFaults(format, value) : [], fault => [
    error(
      'format-invalid',
      formatPath([...path, key, ...fault.at]),
      `${key} is used as it is on the hosts, so this must be ${fault.expected}.`,
    ),
  ]);
}

/** Checks the keys and values of one mapping, each by itself. A key with no value counts as left out. */
export function checkHiera(hiera: JsonObject, place: Place): Finding[] {
  const entries = Object.entries(hiera);
  const tooMany = checkCount('keys', entries.length, formatPath(place.path));
  if (tooMany.length > 0) return tooMany;

  return checkEach(entries, ([key, value]) => {
    const parameter = parametersOf(place.moduleVersion).get(key);
    if (!parameter) return [unknownKey(key, place)];
    if (value === null || value === undefined) return [];
    const refused = checkSettable(parameter, place);
    return refused ? [refused] : checkValue(parameter, value, place);
  });
}
