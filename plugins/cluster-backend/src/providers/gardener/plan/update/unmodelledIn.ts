import type { JsonObject } from '@backstage/types';
import type { Difference } from '@slipway/plugin-cluster-common';
import { partition } from 'lodash';
import { withChanges } from '../../addresses';
import { overlapping } from '../paths';
import { readSpec } from '../readSpec';

/** The fields that Slipway does not model, and that the differences set, change or remove. */
export function unmodelledIn(
  changed: JsonObject,
  differences: Difference[],
): string[] {
  // The path of a removed item is another item's by now, so only its list can tell.
  const [removedItems, ofFields] = partition(
    differences,
    ({ address, after }) =>
      after === undefined && typeof address.at(-1) === 'object',
  );
  const withRemovedFields = withChanges(
    changed,
    ofFields
      .filter(({ after }) => after === undefined)
      .map(({ address, before }) => ({ address, after: before })),
  );
  const isTouched = overlapping(ofFields.map(({ path }) => path));
  const holdsRemovedItem = overlapping(
    removedItems.map(({ path }) => path.replace(/\[\d+\]$/, '[removed]')),
  );
  return readSpec(withRemovedFields).unmodelled.filter(
    path => isTouched(path) || holdsRemovedItem(path),
  );
}
