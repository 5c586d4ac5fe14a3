import { DateTime } from 'luxon';
import { parseCron } from './parseCron';

/** Gardener's parser gives up after five years. */
const daysAhead = 5 * 366;
const dayMs = 86_400_000;

/** When Gardener next acts on a cron line. It skips a time that the clocks skip. */
export function nextCronTime(
  line: string,
  zone: string,
  now: Date,
): Date | undefined {
  const today = DateTime.fromJSDate(now, { zone });
  const cron = parseCron(line);
  if (!today.isValid || !cron) return undefined;

  const start = Date.UTC(today.year, today.month - 1, today.day);
  for (let offset = 0; offset < daysAhead; offset++) {
    const date = new Date(start + offset * dayMs);
    if (!cron.firesOn(date)) continue;
    const year = date.getUTCFullYear();
    const month = date.getUTCMonth() + 1;
    const day = date.getUTCDate();

    for (const hour of cron.hours) {
      if (offset === 0 && hour < today.hour) continue;
      const next = cron.minutes
        .map(minute =>
          DateTime.fromObject({ year, month, day, hour, minute }, { zone }),
        )
        .find(time => time.hour === hour && time > today);
      if (next) return next.toJSDate();
    }
  }
  return undefined;
}
