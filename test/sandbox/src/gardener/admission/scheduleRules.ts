import { CronExpressionParser } from 'cron-parser';
import { attempt, isError } from 'lodash';
import {
  duplicate,
  invalidValue,
  required,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import type { ShootSpec } from '../types';

const daySeconds = 86_400;

function secondsUtc(time: string = ''): number {
  return (
    Date.parse(
      time.replace(
        /^(\d\d)(\d\d)(\d\d)([+-]\d\d)(\d\d)$|^.*$/s,
        '2000-01-01T$1:$2:$3$4:$5',
      ),
    ) / 1000
  );
}

export function checkWindow({ maintenance }: ShootSpec): FieldError[] {
  const path = 'spec.maintenance.timeWindow';
  const window = maintenance?.timeWindow;
  const length =
    (secondsUtc(window?.end) - secondsUtc(window?.begin) + 3 * daySeconds) %
    daySeconds;
  if (Number.isNaN(length))
    return [
      invalidValue(
        `${path}.begin/end`,
        window,
        'could not parse the value into the maintenanceTime format',
      ),
    ];
  if (length > 6 * 3600)
    return [
      invalidValue(path, window, 'time window must not be greater than 6h0m0s'),
    ];
  return length < 1800
    ? [invalidValue(path, window, 'time window must not be smaller than 30m0s')]
    : [];
}

/** Gardener's cron library is stricter than the one here: five fields, no weekday 7, no L, # or H. */
function cronFault(cron: string): string | undefined {
  if (
    /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every ([\d.]+(ms|s|m|h))+)$/.test(
      cron,
    )
  )
    return undefined;
  const fields = cron.trim().split(/\s+/);
  if (fields.length !== 5)
    return `Expected exactly 5 fields, found ${fields.length}: ${cron}`;
  if (/(^|[,-])0*7/.test(fields[4]))
    return `End of range (7) above maximum (6): ${fields[4]}`;
  if (/#|\d[LW]|\b[LH]\b/.test(cron)) return `Failed to parse int from ${cron}`;
  const parsed = attempt(() => CronExpressionParser.parse(cron));
  return isError(parsed) ? parsed.message : undefined;
}

export function checkSchedules({ hibernation }: ShootSpec): FieldError[] {
  const errors: FieldError[] = [];
  const seen = new Set<string>();
  hibernation?.schedules?.forEach(({ start, end, location }, index) => {
    const path = `spec.hibernation.schedules[${index}]`;
    if (start === undefined && end === undefined)
      errors.push(
        required(`${path}.start/end`, 'either start or end has to be provided'),
      );
    for (const [field, cron] of Object.entries({ start, end })) {
      if (cron === undefined) continue;
      const fault = cronFault(cron);
      if (fault)
        errors.push(
          invalidValue(
            `${path}.${field}`,
            cron,
            `not a valid cron spec: ${fault}`,
          ),
        );
      else if (seen.has(cron)) errors.push(duplicate(`${path}.${field}`, cron));
      seen.add(cron);
    }
    if (
      location &&
      isError(
        attempt(() => new Intl.DateTimeFormat('en', { timeZone: location })),
      )
    ) {
      errors.push(
        invalidValue(
          `${path}.location`,
          location,
          `not a valid location: unknown time zone ${location}`,
        ),
      );
    }
  });
  return errors;
}
