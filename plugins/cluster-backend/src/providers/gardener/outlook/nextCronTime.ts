import { range, sortBy } from 'lodash';
import { DateTime } from 'luxon';
import { cronFault, cronFields } from '../plan/rules/cron';

const descriptors = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

/** Gardener's parser gives up after five years. */
const daysAhead = 5 * 366;
const dayMs = 86_400_000;

/**
 * When Gardener next acts on a cron line. It reads them with robfig/cron 1.2,
 * which differs from the npm parsers on steps, and skips a time that the clocks
 * skip. An `@every` has no known next time, as it counts from Gardener's last run.
 */
export function nextCronTime(
  line: string,
  zone: string,
  now: Date,
): Date | undefined {
  const today = DateTime.fromJSDate(now, { zone });
  if (!today.isValid || line.startsWith('@every') || cronFault(line)) {
    return undefined;
  }
  const parts = (descriptors.get(line) ?? line).trim().split(/\s+/);
  const [minutes, hours, days, months, weekdays] = parts.map(valuesOf);
  // Either kind of day will do, unless one of them has a star, even with a step.
  const needsBoth = [parts[2], parts[4]].some(part => /(^|,)[*?]/.test(part));

  const start = Date.UTC(today.year, today.month - 1, today.day);
  for (let offset = 0; offset < daysAhead; offset++) {
    const date = new Date(start + offset * dayMs);
    const year = date.getUTCFullYear();
    const month = date.getUTCMonth() + 1;
    const day = date.getUTCDate();
    const isDay = days.includes(day);
    const isWeekday = weekdays.includes(date.getUTCDay());
    const matches = needsBoth ? isDay && isWeekday : isDay || isWeekday;
    if (!matches || !months.includes(month)) continue;

    for (const hour of hours) {
      if (offset === 0 && hour < today.hour) continue;
      const next = minutes
        .map(minute =>
          DateTime.fromObject({ year, month, day, hour, minute }, { zone }),
        )
        .find(time => time.hour === hour && time > today);
      if (next) return next.toJSDate();
    }
  }
  return undefined;
}

function valuesOf(part: string, index: number): number[] {
  const { min, max, names = [] } = cronFields[index];
  const valueOf = (bound: string): number => {
    const named = names.indexOf(bound.toLowerCase());
    return named >= 0 ? named + min : Number(bound);
  };
  const values = part
    .split(',')
    .filter(Boolean)
    .flatMap(term => {
      const [bounds, step] = term.split('/');
      const [first, last = step ? max : first] = /^[*?]/.test(bounds)
        ? [min, max]
        : bounds.split('-').map(valueOf);
      return range(first, last + 1, Number(step ?? 1));
    });
  return sortBy([...new Set(values)]);
}
