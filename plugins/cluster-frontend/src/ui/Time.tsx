import { DateTime } from 'luxon';
import { type JSX, useEffect, useState } from 'react';
import { formatAge, formatDateTime, formatDistance } from './format';

export function useNow(): DateTime {
  const [now, setNow] = useState(() => DateTime.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(DateTime.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

/** "5 minutes ago", kept current, with the exact time on hover. */
export function Time({ at }: { at: string }): JSX.Element {
  const time = DateTime.fromISO(at);
  return (
    <time
      dateTime={at}
      title={time.toLocaleString(DateTime.DATETIME_FULL_WITH_SECONDS)}
    >
      {formatAge(time, useNow())}
    </time>
  );
}

/** A time to plan by: exact, and how far off it is. */
export function Appointment({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at}>
      {formatDateTime(at)}{' '}
      <span style={{ whiteSpace: 'nowrap' }}>
        ({formatDistance(DateTime.fromISO(at), useNow())})
      </span>
    </time>
  );
}
