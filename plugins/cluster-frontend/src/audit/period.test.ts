import fc from 'fast-check';
import { DateTime, Settings } from 'luxon';
import { readFilters } from './filters';
import { formatUtc, instantsOf, usualPeriods } from './period';

beforeAll(() => {
  Settings.defaultZone = 'Pacific/Auckland';
});
afterAll(() => {
  Settings.defaultZone = 'system';
});

it("holds an instant exactly when its day in UTC is in the period, whatever the reader's zone", () => {
  const instant = fc
    .date({
      min: new Date('2024-02-25T00:00Z'),
      max: new Date('2024-03-05T00:00Z'),
      noInvalidDate: true,
    })
    .map(date => date.toISOString());
  fc.assert(
    fc.property(instant, instant, instant, (first, last, at) => {
      const [from, to, day] = [first, last, at].map(time => time.slice(0, 10));
      const bounds = instantsOf({ from, to });
      expect(bounds.from! <= at && at < bounds.until!).toBe(
        from <= day && day <= to,
      );
    }),
    { seed: 4 },
  );
});

it('writes times in UTC', () => {
  expect(formatUtc('2026-04-01T01:30:00+02:00')).toBe('31 Mar 2026, 23:30:00');
});

it.each([
  ['This month', '2024-03-01', '2024-03-31'],
  ['Last month', '2024-02-01', '2024-02-29'],
  ['This quarter', '2024-01-01', '2024-03-31'],
  ['Last quarter', '2023-10-01', '2023-12-31'],
  ['Last year', '2023-01-01', '2023-12-31'],
])(
  'on the last evening of March in UTC, "%s" is %s to %s',
  (name, from, to) => {
    const now = DateTime.fromISO('2024-03-31T23:00Z');
    expect(usualPeriods(now).get(name)).toEqual({ from, to });
  },
);

it.each([
  ['from=2026-03-31&to=2026-03-31', undefined],
  ['from=2026-04-01&to=2026-03-31', 'The last day is before the first day.'],
  [
    'to=2026-02-30',
    'The address has to=2026-02-30, which is not a day such as 2026-03-31.',
  ],
  [
    'environment=prod',
    'The address has environment=prod, which is not one of the choices.',
  ],
])('finds in ?%s the problem: %s', (search, problem) => {
  const params = new URLSearchParams(search);
  expect(readFilters(key => params.get(key) ?? undefined).problem).toBe(
    problem,
  );
});
