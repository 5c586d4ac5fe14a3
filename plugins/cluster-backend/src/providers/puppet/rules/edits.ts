import type { JsonObject, JsonValue } from '@backstage/types';
import type { PuppetSpec } from '@slipway/plugin-cluster-common/internal';
import { isEqual, union } from 'lodash';
import { type Parameter, parametersOf } from '../parameters';
import type { Module } from './context';
import { View } from './View';

/** A key that is set, changed or removed, for the cluster or for one host. */
export interface Edit {
  parameter: Parameter;
  path: string;
  /** For a host that is new, the cluster as it was. */
  before: View;
  after: View;
  /** False where the key had this value anyway, as a default or from the cluster. */
  changesValue: boolean;
}

function editsAt(before: View, after: View): Edit[] {
  const isNewHost = after.host && !before.host;
  const was = isNewHost ? {} : before.own;
  return union(Object.keys(was), Object.keys(after.own)).flatMap(key => {
    const parameter = parametersOf(after.moduleVersion).get(key);
    if (!parameter || isEqual(was[key], after.own[key])) return [];
    // To the module, one range or address is the same as a list of one.
    const valueIn = (view: View): JsonValue | undefined =>
      parameter.isShared ? view.text(key) || view.value(key) : view.value(key);
    const changesValue = !isEqual(valueIn(before), valueIn(after));
    const path = after.ownPath(key);
    return [{ parameter, path, before, after, changesValue }];
  });
}

export function editsBetween(
  before: PuppetSpec,
  after: PuppetSpec,
  module: Module,
): Edit[] {
  const indexes = new Map(before.hosts.map(({ name }, index) => [name, index]));
  return [
    ...editsAt(new View(before, module), new View(after, module)),
    ...after.hosts.flatMap(({ name }, index) =>
      editsAt(
        new View(before, module, indexes.get(name)),
        new View(after, module, index),
      ),
    ),
  ];
}

/**
 * For the plan's `unmodelled`: what `after` sets, changes or removes that
 * always needs a person. No `before` for a create. The target's `defaults`
 * are the platform team's own choice, and so need nobody.
 */
export function pathsToReview(
  before: PuppetSpec | undefined,
  after: PuppetSpec,
  { defaults = {}, ...module }: Module & { defaults?: JsonObject },
): string[] {
  const isTargetsChoice = ({
    parameter: { key },
    after: view,
  }: Edit): boolean =>
    Object.hasOwn(defaults, key) && isEqual(defaults[key], view.value(key));
  const start = before ?? { hosts: [], hiera: defaults };
  const paths = editsBetween(start, after, module)
    .filter(edit => edit.parameter.needsReview && edit.changesValue)
    .filter(edit => !isTargetsChoice(edit))
    .map(({ path }) => path);
  return isEqual(before?.manifests ?? [], after.manifests ?? [])
    ? paths
    : [...paths, 'manifests'];
}
