import type { JsonObject, JsonValue } from '@backstage/types';
import type { Address, Difference } from '@slipway/plugin-cluster-common';
import { isEqual, isPlainObject } from 'lodash';
import { formatPath } from '../shared/findings';

export { canSet, differencesIn, withChanges } from '../shared/differences';

export const poolsAddress: Address = ['spec', 'provider', 'workers'];

export function isMap(value: JsonValue | undefined): value is JsonObject {
  return isPlainObject(value);
}

/** The same for every item of a list: `spec.provider.workers[].maximum`. */
export function patternOf(address: Address): string {
  return address
    .map(step => (typeof step === 'string' ? `.${step}` : '[]'))
    .join('')
    .slice(1);
}

/** The name of the pool that an address is, or lies in. */
export function poolAt(address: Address): string | undefined {
  const step = address[poolsAddress.length];
  return isWithin(address, poolsAddress) && typeof step === 'object'
    ? step.name
    : undefined;
}

export function isWithin(address: Address, outer: Address): boolean {
  return isEqual(address.slice(0, outer.length), outer);
}

/** A map that only one side has, as one difference for each of its fields. */
export function fieldsOf(difference: Difference): Difference[] | undefined {
  const { address, path, before, after } = difference;
  const map = before ?? after;
  const isOneSided = before === undefined || after === undefined;
  if (!isOneSided || !isMap(map) || typeof address.at(-1) !== 'string') {
    return undefined;
  }
  const side = before === undefined ? 'after' : 'before';
  return Object.keys(map)
    .sort()
    .filter(key => map[key] !== null)
    .map(key => ({
      address: [...address, key],
      path: path + formatPath(['_', key]).slice(1),
      [side]: map[key],
    }));
}
