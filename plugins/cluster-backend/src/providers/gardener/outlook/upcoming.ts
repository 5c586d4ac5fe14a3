import type { Outlook } from '@slipway/plugin-cluster-common';
import { compact, min, sortBy } from 'lodash';
import { DateTime } from 'luxon';
import type { ShootSpec } from '../shoot';
import { nextCronTime } from './nextCronTime';

export function upcomingOf(spec: ShootSpec, now: Date): Outlook['upcoming'] {
  const nextScheduled = (key: 'start' | 'end'): Date | undefined =>
    min(
      compact(
        spec.hibernation?.schedules?.map(
          ({ [key]: line, location }) =>
            line && nextCronTime(line, location || 'UTC', now),
        ),
      ),
    );
  const events = Object.entries({
    'Next maintenance': nextWindow(spec.maintenance?.timeWindow?.begin, now),
    'Next hibernation': nextScheduled('start'),
    'Next wake-up': nextScheduled('end'),
  }).flatMap(([label, at]) => (at ? [{ label, at: at.toISOString() }] : []));
  return sortBy(events, 'at');
}

/** The window has a fixed offset from UTC, so every day has 24 hours. */
function nextWindow(begin: string | undefined, now: Date): Date | undefined {
  const time = DateTime.fromFormat(begin ?? '', 'HHmmssZZZ', { setZone: true });
  if (!time.isValid) return undefined;
  const { zone, hour, minute, second } = time;
  const today = DateTime.fromJSDate(now, { zone }).set({
    hour,
    minute,
    second,
    millisecond: 0,
  });
  return today.plus({ days: today.toJSDate() > now ? 0 : 1 }).toJSDate();
}
