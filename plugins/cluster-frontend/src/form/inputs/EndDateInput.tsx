import { Button, DatePicker, Flex } from '@backstage/ui';
import { CalendarDate } from '@internationalized/date';
import { DateTime } from 'luxon';
import type { JSX } from 'react';
import { formatDateTime } from '../../ui/format';
import styles from '../form.module.css';
import { Annotated, type InputProps } from './Annotated';

const periods = { 'a week': { weeks: 1 }, 'a month': { months: 1 } };

/** The day's last minute, in the user's time zone. */
function endOf({
  year,
  month,
  day,
}: Record<'year' | 'month' | 'day', number>): string {
  return DateTime.local(year, month, day, 23, 59).toJSDate().toISOString();
}

/** The value is a time in ISO 8601, of which the user chooses the day. */
export function EndDateInput({
  value,
  onChange,
  findings,
}: Omit<InputProps<string>, 'label' | 'hint'>): JSX.Element {
  const end = value ? DateTime.fromISO(value) : undefined;
  const now = DateTime.now();
  const isAhead = end !== undefined && end > now;
  return (
    <Annotated
      hint={
        value
          ? `The cluster is deleted on ${formatDateTime(value)}. Approving the end date approves that deletion.`
          : 'Without one, the cluster stays until someone deletes it.'
      }
      findings={findings}
    >
      {aria => (
        <Flex className={styles.dateRow} align="end" gap="2">
          <DatePicker
            {...aria}
            className={styles.date}
            label="End date"
            secondaryLabel="optional"
            value={end ? new CalendarDate(end.year, end.month, end.day) : null}
            onChange={day => onChange(day ? endOf(day) : undefined)}
          />
          {Object.entries(periods).map(([words, period]) => (
            <Button
              key={words}
              variant="secondary"
              onPress={() =>
                onChange(endOf((isAhead ? end : now).plus(period)))
              }
            >
              {isAhead ? 'Add' : 'In'} {words}
            </Button>
          ))}
          {end && (
            <Button variant="secondary" onPress={() => onChange(undefined)}>
              No end date
            </Button>
          )}
        </Flex>
      )}
    </Annotated>
  );
}
