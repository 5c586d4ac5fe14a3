import type { JsonObject } from '@backstage/types';
import cronstrue from 'cronstrue';
import lowerFirst from 'lodash/lowerFirst';
import { itemPaths, textAt, valueAt, withItem } from '../spec/paths';
import { paths } from './shoot';

/** Absent for a line that has no wording. Whether Gardener takes it is for the plan to say. */
export function describeCron(line: string | undefined): string | undefined {
  // The library also knows lines with seconds or years, which Gardener does not.
  if (!line || (line.trim().split(/\s+/).length !== 5 && !/^@\w+$/.test(line)))
    return undefined;
  try {
    return cronstrue.toString(line, { use24HourTimeFormat: true });
  } catch {
    return undefined;
  }
}

export function describeHibernation(spec: JsonObject): string {
  const schedules = itemPaths(spec, paths.schedules);
  const now =
    valueAt(spec, 'spec.hibernation.enabled') === true
      ? ['Starts hibernated']
      : [];
  if (schedules.length > 1)
    return [...now, `${schedules.length} schedules`].join('; ');

  const events = schedules.flatMap(schedule =>
    Object.entries({ start: 'Sleeps', end: 'Wakes' }).flatMap(
      ([field, verb]) => {
        const line = textAt(spec, `${schedule}.${field}`);
        return line
          ? [`${verb} ${lowerFirst(describeCron(line)) || line}`]
          : [];
      },
    ),
  );
  return [...now, ...events].join('. ') || 'Always awake';
}

/** The first schedule is for nights and weekends. Gardener refuses a repeated line, so later ones start empty. */
export function withAnotherSchedule(
  spec: JsonObject,
  location: string,
): JsonObject {
  const first = itemPaths(spec, paths.schedules).length === 0;
  return withItem(spec, paths.schedules, {
    ...(first && { start: '0 19 * * 1-5', end: '0 7 * * 1-5' }),
    location,
  });
}
