import { attempt, isError } from 'lodash';
import { error, warning } from '../../../shared/findings';
import { byLikeness } from '../../../shared/suggest';
import type { Findings, RuleContext } from './context';
import { cronFault } from './cron';

export function* checkHibernation({ spec }: RuleContext): Findings {
  const schedules = spec.hibernation?.schedules ?? [];
  const pathOf = (index: number): string =>
    `spec.hibernation.schedules[${index}]`;
  const seen = new Set<string>();

  for (const [index, { start, end, location }] of schedules.entries()) {
    const path = pathOf(index);
    if (start === undefined && end === undefined) {
      yield error(
        'schedule-empty',
        path,
        'A schedule needs a start (to sleep), an end (to wake), or both.',
      );
    }
    for (const [key, line] of Object.entries({ start, end })) {
      if (line === undefined) continue;
      const fault = cronFault(line);
      if (fault) {
        yield error('cron-invalid', `${path}.${key}`, fault);
      } else if (seen.has(line)) {
        yield error(
          'cron-twice',
          `${path}.${key}`,
          `"${line}" is already in the schedules, and may occur only once. Change or remove one.`,
        );
      }
      seen.add(line);
    }
    if (location && !isTimeZone(location)) {
      yield error(
        'time-zone-unknown',
        `${path}.location`,
        `"${location}" is not an IANA time zone. The nearest is ${nearestZone(location)}.`,
      );
    }
  }

  const sleeper = schedules.findIndex(({ start }) => start);
  if (sleeper >= 0 && !schedules.some(({ end }) => end)) {
    yield warning(
      'schedule-never-wakes',
      pathOf(sleeper),
      'This schedule puts the cluster to sleep, and none wakes it: it stays hibernated until someone wakes it by hand. Add an end, such as "0 7 * * 1-5".',
    );
  }
}

/** Unlike Intl, Go takes no offset and minds the letter case. */
function isTimeZone(location: string): boolean {
  if (location === 'Local') return true;
  const format = attempt(
    () => new Intl.DateTimeFormat('en', { timeZone: location }),
  );
  if (isError(format) || /(^|\/)[^A-Z]/.test(location)) return false;
  const { timeZone } = format.resolvedOptions();
  return (
    timeZone === location || timeZone.toLowerCase() !== location.toLowerCase()
  );
}

function nearestZone(location: string): string {
  const zones = ['UTC', ...Intl.supportedValuesOf('timeZone')];
  const city = `/${location.toLowerCase().replaceAll(' ', '_')}`;
  return (
    zones.find(zone => zone.toLowerCase().endsWith(city)) ??
    byLikeness(location, zones)[0]
  );
}
