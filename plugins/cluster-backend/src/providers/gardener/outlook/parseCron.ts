import { range, sortBy } from 'lodash';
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

export interface Cron {
  minutes: number[];
  hours: number[];
  /** Takes the local date as midnight in UTC. */
  firesOn(date: Date): boolean;
  /** Whether every week is like every other. */
  isWeekly: boolean;
}

/**
 * Gardener reads cron lines with robfig/cron 1.2, which differs from the npm
 * parsers on steps. An `@every` has no known times, as it counts from Gardener's last run.
 */
export function parseCron(line: string): Cron | undefined {
  if (line.startsWith('@every') || cronFault(line)) return undefined;
  const parts = (descriptors.get(line) ?? line).trim().split(/\s+/);
  const [minutes, hours, days, months, weekdays] = parts.map(valuesOf);
  // Either kind of day will do, unless one of them has a star, even with a step.
  const needsBoth = [parts[2], parts[4]].some(part => /(^|,)[*?]/.test(part));
  return {
    minutes,
    hours,
    firesOn: date => {
      const isDay = days.includes(date.getUTCDate());
      const isWeekday = weekdays.includes(date.getUTCDay());
      const matches = needsBoth ? isDay && isWeekday : isDay || isWeekday;
      return matches && months.includes(date.getUTCMonth() + 1);
    },
    isWeekly: days.length === 31 && months.length === 12,
  };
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
