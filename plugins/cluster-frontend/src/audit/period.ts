import type { AuditFilter } from '@slipway/plugin-cluster-common';
import { DateTime } from 'luxon';

/**
 * Whole days, as `2026-03-31`, with both ends included. They are days in UTC,
 * so that a link means the same changes to every reader, and to the exports.
 */
export interface Period {
  from?: string;
  to?: string;
}

function inUtc(time: string): DateTime {
  return DateTime.fromISO(time, { zone: 'utc', locale: 'en' });
}

/** The backend takes instants, and leaves the last one out. */
export function instantsOf({
  from,
  to,
}: Period): Pick<AuditFilter, 'from' | 'until'> {
  const instant = (day: DateTime): string => day.toJSDate().toISOString();
  return {
    from: from && instant(inUtc(from)),
    until: to && instant(inUtc(to).plus({ days: 1 })),
  };
}

export function describePeriod({ from, to }: Period): string {
  const day = (date: string): string => inUtc(date).toFormat('d MMM yyyy');
  const ends = [
    from && `from the start of ${day(from)}`,
    to && `to the end of ${day(to)}`,
  ].filter(Boolean);
  return ends.length > 0 ? ends.join(' ') : 'all time';
}

export function formatUtc(at: string): string {
  return inUtc(at).toFormat('d MMM yyyy, HH:mm:ss');
}

/** By their names, such as "Last quarter". */
export function usualPeriods(now: DateTime): Map<string, Period> {
  const periods = new Map<string, Period>([['All time', {}]]);
  for (const unit of ['month', 'quarter', 'year'] as const) {
    for (const [name, back] of Object.entries({ This: 0, Last: 1 })) {
      const within = now.toUTC().minus({ [unit]: back });
      periods.set(`${name} ${unit}`, {
        from: `${within.startOf(unit).toISODate()}`,
        to: `${within.endOf(unit).toISODate()}`,
      });
    }
  }
  return periods;
}

export function fileNameFor(subject: string, { from, to }: Period): string {
  const parts = [subject, from && `from-${from}`, to && `to-${to}`];
  return `${parts.filter(Boolean).join('-')}.csv`;
}
