import type { JsonObject, JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { z } from 'zod';
import type { Address, Difference } from '../schemas/difference';
import { fieldOf, isObject, type NamedItem, namedItems } from './namedItems';

type Value = JsonValue | undefined;

function compare(
  before: Value,
  after: Value,
  address: Address,
  path: (string | number)[],
): Difference[] {
  if (isObject(before) && isObject(after)) {
    return [...new Set([...Object.keys(before), ...Object.keys(after)])]
      .sort()
      .flatMap(key =>
        compare(
          fieldOf(before, key),
          fieldOf(after, key),
          [...address, key],
          [...path, key],
        ),
      );
  }
  const [itemsBefore, itemsAfter] = [namedItems(before), namedItems(after)];
  if (itemsBefore && itemsAfter) {
    const indexes = new Map(
      [itemsBefore, itemsAfter].flatMap(items =>
        [...items.keys()].map((name, index) => [name, index] as const),
      ),
    );
    return [...indexes].flatMap(([name, index]) =>
      compare(
        itemsBefore.get(name),
        itemsAfter.get(name),
        [...address, { name }],
        [...path, index],
      ),
    );
  }
  return isEqual(before, after)
    ? []
    : [{ address, path: z.core.toDotPath(path), before, after }];
}

/**
 * The smallest differences between two specs. A field or item that only one
 * of them has is one difference, and the order of named items is none.
 *
 * @public
 */
export function differencesBetween(
  before: JsonObject,
  after: JsonObject,
): Difference[] {
  return compare(before, after, [], []);
}

/** @public */
export function valueAt(
  spec: JsonObject,
  address: Address,
): JsonValue | undefined {
  return address.reduce<Value>(
    (value, step) =>
      typeof step === 'string'
        ? fieldOf(value, step)
        : namedItems(value)?.get(step.name),
    spec,
  );
}

type Setting = Pick<Difference, 'address' | 'after'>;

function patchBelow(settings: Setting[], depth: number): JsonValue {
  const whole = settings.find(({ address }) => address.length === depth);
  if (whole) {
    return whole.after ?? null;
  }
  const groups = new Map<string, Setting[]>();
  for (const setting of settings) {
    const step = setting.address[depth];
    const key = typeof step === 'string' ? step : step.name;
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)!
      .push(setting);
  }
  const children = [...groups].map(
    ([key, group]) => [key, patchBelow(group, depth + 1)] as const,
  );
  if (typeof settings[0]?.address[depth] !== 'object') {
    return Object.fromEntries(children);
  }
  return children.map(([name, item]): NamedItem => ({
    name,
    ...(isObject(item) ? item : { $patch: 'delete' }),
  }));
}

/**
 * The patch that gives each address its `after`, and touches nothing else.
 *
 * @public
 */
export function patchFor(
  differences: Pick<Difference, 'address' | 'after'>[],
): JsonObject {
  return patchBelow(differences, 0) as JsonObject;
}

/**
 * The patch that gives each address its `before` again. Changes that are not
 * in the spec, such as the owner, have no address and are left out.
 *
 * @public
 */
export function patchUndoing(changes: Partial<Difference>[]): JsonObject {
  return patchFor(
    changes.flatMap(({ address, before }) =>
      address ? [{ address, after: before }] : [],
    ),
  );
}
