import type { JsonObject } from '@backstage/types';
import {
  type Difference,
  differencesBetween,
  valueAt,
} from '@slipway/plugin-cluster-common';
import { isEqual } from 'lodash';
import { fieldsOf, isMap, patternOf } from '../../addresses';
import { isRespelt } from '../../drift/beyondDefaults';

/** Others write into these maps too, so one never comes or goes whole. */
const sharedMaps =
  /^(metadata|spec\.(hibernation|dns))$|^(metadata|spec\.provider\.workers\[\])\.(labels|annotations)$/;

/**
 * What must be written to turn one spec into another. `object` is the whole
 * Shoot, which also holds what a spec leaves out, such as its seed.
 */
export function changesBetween(
  before: JsonObject,
  after: JsonObject,
  object: JsonObject,
): Difference[] {
  return differencesBetween(before, after)
    .flatMap(split)
    .map(difference => {
      const hidden = valueAt(object, difference.address);
      return difference.before === undefined && !isMap(hidden)
        ? { ...difference, before: hidden }
        : difference;
    })
    .filter(difference => !meansNothing(difference));
}

function split(difference: Difference): Difference[] {
  const fields =
    sharedMaps.test(patternOf(difference.address)) && fieldsOf(difference);
  return fields ? fields.flatMap(split) : [difference];
}

function meansNothing(difference: Difference): boolean {
  const { path, before, after } = difference;
  if (path === 'spec.hibernation.enabled') return !before === !after;
  return (
    isEqual(before, after) ||
    isRespelt(difference) ||
    (before === undefined && isEqual(after, []))
  );
}
