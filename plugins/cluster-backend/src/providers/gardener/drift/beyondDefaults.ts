import type { JsonObject, JsonValue } from '@backstage/types';
import {
  type Difference,
  differencesBetween,
} from '@slipway/plugin-cluster-common';
import { get, isEqual, isEqualWith, omit, reject } from 'lodash';
import { parseDuration, parseQuantity } from '../../../connectors/kubernetes';
import { fieldsOf, isMap, patternOf } from '../addresses';
import { profileReferenceOf, readShootSpec } from '../shoot';
import { computed, defaults } from './defaults';

type Value = JsonValue | undefined;

/** Here `1.30` is not `1.3`, nor `1k` `1000`. */
const literal = /\.(labels|annotations)\.|([vV]ersion|[nN]ame|type)$/;

/** A live spec leaves out a generated domain, and a newer Gardener the static token. */
const vanishing = [
  'spec.dns.domain',
  'spec.kubernetes.enableStaticTokenKubeconfig',
];

/** The differences between two specs, less what Gardener fills in or respells. */
export function differencesBeyondDefaults(
  expected: JsonObject,
  live: JsonObject,
): Difference[] {
  const sift = (difference: Difference): Difference[] => {
    if (isDefaulting(difference, expected, live)) return [];
    const fields = fieldsOf(difference);
    if (!fields) return [difference];
    const kept = fields.flatMap(sift);
    // A map stays one difference, unless it was added and is partly Gardener's.
    const isWhole = difference.after === undefined || isEqual(kept, fields);
    return kept.length > 0 && isWhole ? [difference] : kept;
  };
  return differencesBetween(expected, live).flatMap(sift);
}

/** Gardener stores `1h` as `1h0m0s`, and `1024Mi` as `1Gi`. */
export function isRespelt({ address, before, after }: Difference): boolean {
  return !literal.test(patternOf(address)) && isSameAmount(before, after);
}

function isSameAmount(one: Value, other: Value): boolean {
  return isEqualWith(one, other, (a: unknown, b: unknown) =>
    typeof a === 'string' &&
    typeof b === 'string' &&
    [parseQuantity, parseDuration].some(
      parse => parse(a) !== undefined && parse(a) === parse(b),
    )
      ? true
      : undefined,
  );
}

function isDefaulting(
  difference: Difference,
  expected: JsonObject,
  live: JsonObject,
): boolean {
  const { address, before, after } = difference;
  const pattern = patternOf(address);
  if (/^spec\.cloudProfile(Name|\.kind)?$/.test(pattern)) {
    return isEqual(profileOf(expected), profileOf(live));
  }
  if (pattern === 'spec.extensions') {
    return isEqual(ownExtensions(before, before), ownExtensions(after, before));
  }
  if (before !== undefined && after !== undefined) return isRespelt(difference);

  if (pattern === 'spec.provider.workers[].kubernetes.kubelet.kubeReserved') {
    return isReservedByFormula(after, live);
  }

  const value = before ?? after;
  if (pattern === 'spec.maintenance.autoUpdate.kubernetesVersion') {
    // It is on without the block, and off in a block that leaves it out.
    const without = before === undefined ? expected : live;
    return value === !get(without, 'spec.maintenance.autoUpdate');
  }
  const fallback = defaults.get(pattern);
  if (fallback === computed) {
    return before === undefined || vanishing.includes(pattern);
  }
  return isEqual(value, []) || isSameAmount(value, fallback);
}

/**
 * A landscape may reserve by machine size, in each pool of a cluster that has
 * no reservations of its own. The size is not in the spec, so only the shape tells.
 */
function isReservedByFormula(reserved: Value, live: JsonObject): boolean {
  return (
    !get(live, 'spec.kubernetes.kubelet.kubeReserved') &&
    isMap(reserved) &&
    isEqual(Object.keys(reserved).sort(), ['cpu', 'memory', 'pid']) &&
    isSameAmount(reserved.pid, '20k')
  );
}

function profileOf(document: JsonObject): object {
  return omit(profileReferenceOf(readShootSpec(document)), 'path');
}

/** The DNS extension enters itself once the Shoot has a seed and a domain. */
function ownExtensions(extensions: Value, expected: Value): JsonValue[] {
  const listed = (value: Value): JsonValue[] =>
    Array.isArray(value) ? value : [];
  const isDns = (item: JsonValue): boolean =>
    get(item, 'type') === 'shoot-dns-service' && !get(item, 'disabled');
  return listed(expected).some(isDns)
    ? listed(extensions)
    : reject(listed(extensions), isDns);
}
