import type { JsonObject } from '@backstage/types';
import {
  type Address,
  applyPatch,
  type Change,
  type Difference,
  patchFor,
  valueAt,
} from '@slipway/plugin-cluster-common';

/** False for a field of a pool that is not there: setting it would make a pool of that field alone. */
export function canSet(document: JsonObject, address: Address): boolean {
  return address
    .slice(0, -1)
    .every(
      (step, index) =>
        typeof step === 'string' ||
        valueAt(document, address.slice(0, index + 1)) !== undefined,
    );
}

/** Those of a plan's changes that are in the spec. */
export function differencesIn(changes: Change[]): Difference[] {
  return changes.flatMap(({ address, path, before, after }) =>
    address ? [{ address, path, before, after }] : [],
  );
}

export function withChanges(
  document: JsonObject,
  changes: Pick<Difference, 'address' | 'after'>[],
): JsonObject {
  return applyPatch(document, patchFor(changes));
}

/** A pool that was never approved stays drift as a whole, whatever is changed in it. */
export function amend(
  spec: JsonObject,
  changes: Pick<Difference, 'address' | 'after'>[],
): JsonObject {
  const settable = changes.filter(({ address }) => canSet(spec, address));
  // A patch would merge a whole item into an approved one of its name.
  const removals = settable
    .filter(({ address }) => typeof address.at(-1) === 'object')
    .map(({ address }) => ({ address }));
  return withChanges(withChanges(spec, removals), settable);
}
