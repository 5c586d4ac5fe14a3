import type { JsonObject, JsonValue } from '@backstage/types';
import { get, isEmpty, isObject } from 'lodash';
import { parseDuration, parseQuantity } from '../../../connectors/kubernetes';
import { formatPath } from '../../shared/findings';
import { compareVersions } from '../profile/versions';

type Value = JsonValue | undefined;
type Path = (string | number)[];

/** Gardener adds its own entries to these lists. */
const openLists = [
  'spec.extensions',
  'spec.tolerations',
  'spec.resources',
  'spec.dns.providers',
];
const raisedByMaintenance = /\.(kubernetes|machine\.image)\.version$/;

/**
 * The paths at which a live Shoot no longer holds what a spec says. What
 * Gardener itself fills in, respells, upgrades or schedules is no departure.
 */
export function departures(spec: JsonObject, live: JsonObject): string[] {
  const isScheduled = !isEmpty(get(spec, 'spec.hibernation.schedules'));
  return compare(spec, live, []).filter(
    path => !(isScheduled && path === 'spec.hibernation.enabled'),
  );
}

function compare(planned: Value, live: Value, path: Path): string[] {
  const here = formatPath(path);
  if (Array.isArray(planned)) {
    const items = Array.isArray(live) ? live : [];
    if (openLists.includes(here)) {
      const isKept = (item: JsonValue): boolean =>
        items.some(other => compare(item, other, []).length === 0);
      return planned.every(isKept) ? [] : [here];
    }
    return planned.length === items.length
      ? planned.flatMap((item, index) =>
          compare(item, items[index], [...path, index]),
        )
      : [here];
  }
  if (isObject(planned)) {
    return Object.entries(planned).flatMap(([key, value]) =>
      compare(value, get(live, [key]), [...path, key]),
    );
  }
  return isSameValue(planned, live, here) ? [] : [here];
}

function isSameValue(planned: Value, live: Value, path: string): boolean {
  // Go leaves out false, 0 and '', and fills in defaults for the last.
  if (planned === live || planned === '' || (!planned && live === undefined)) {
    return true;
  }
  if (typeof live !== 'string') return false;
  const text = String(planned);
  if (raisedByMaintenance.test(path)) return compareVersions(live, text) > 0;
  return [parseQuantity, parseDuration].some(
    parse => parse(text) !== undefined && parse(text) === parse(live),
  );
}
