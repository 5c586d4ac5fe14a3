import { DateTime } from 'luxon';
import { type JSX, useEffect, useState } from 'react';
import { formatAge } from './format';

/** "5 minutes ago", kept current, with the exact time on hover. */
export function Time({ at }: { at: string }): JSX.Element {
  const [now, setNow] = useState(() => DateTime.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(DateTime.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  const time = DateTime.fromISO(at);
  return (
    <time
      dateTime={at}
      title={time.toLocaleString(DateTime.DATETIME_FULL_WITH_SECONDS)}
    >
      {formatAge(time, now)}
    </time>
  );
}
