import { nextCronTime } from './nextCronTime';
import { upcomingOf } from './upcoming';

// A Friday, two days before Europe's clocks go forward.
const now = new Date('2026-03-27T12:00:00Z');

describe('the next time of a cron line', () => {
  it.each([
    ['later today', '00 17 * * 1,2,3,4,5', 'UTC', '2026-03-27T17:00'],
    ['in its time zone', '0 17 * * *', 'Europe/Berlin', '2026-03-27T16:00'],
    [
      'where it is tomorrow',
      '0 8 * * sat',
      'Pacific/Auckland',
      '2026-03-27T19:00',
    ],
    [
      'after a clock change',
      '0 8 * * MON-FRI',
      'Europe/Berlin',
      '2026-03-30T06:00',
    ],
    [
      'not when clocks skip it',
      '30 2 * * 0',
      'Europe/Berlin',
      '2026-04-05T00:30',
    ],
    ['not this very minute', '0 12 * * *', 'UTC', '2026-03-28T12:00'],
    ['on either kind of day', '0 0 15 * 1', 'UTC', '2026-03-30T00:00'],
    ['on both, given a star', '0 0 */2 * 1', 'UTC', '2026-04-13T00:00'],
    ['with ? for a star', '0 0 ? * 1', 'UTC', '2026-03-30T00:00'],
    [
      'with steps that end on Saturday',
      '0 0 * * 1/2',
      'UTC',
      '2026-03-30T00:00',
    ],
    [
      'from a list in any order',
      '45,5,5 20,9 * * *',
      'UTC',
      '2026-03-27T20:05',
    ],
    ['in a leap year', '0 0 29 feb *', 'UTC', '2028-02-29T00:00'],
    ['of a descriptor', '@weekly', 'UTC', '2026-03-29T00:00'],
  ])('is %s', (_, line, zone, time) => {
    expect(nextCronTime(line, zone, now)).toEqual(new Date(`${time}Z`));
  });

  it.each([
    ['a day that never comes', '0 0 31 2 *', 'UTC'],
    ['a line that Gardener refuses', '0 0 * * 7', 'UTC'],
    ['an interval', '@every 1h', 'UTC'],
    ['an unknown zone', '0 0 * * *', 'Europe/Atlantis'],
  ])('is unknown for %s', (_, line, zone) => {
    expect(nextCronTime(line, zone, now)).toBeUndefined();
  });
});

it.each([
  ['220000+0100', '2026-03-27T21:00:00.000Z'],
  ['010000+0200', '2026-03-27T23:00:00.000Z'],
  ['120000+0000', '2026-03-28T12:00:00.000Z'],
  ['233000-0930', '2026-03-28T09:00:00.000Z'],
  ['020000+1300', '2026-03-27T13:00:00.000Z'],
])('next opens a window from %s at %s', (begin, at) => {
  expect(upcomingOf({ maintenance: { timeWindow: { begin } } }, now)).toEqual([
    { label: 'Next maintenance', at },
  ]);
});

it('lists the soonest of all schedules first', () => {
  const schedules = [
    { start: '0 20 * * *', end: '0 7 * * 1-5' },
    { start: '0 15 * * 5', location: 'Europe/Berlin' },
  ];
  const maintenance = { timeWindow: { begin: '220000+0000' } };
  expect(upcomingOf({ hibernation: { schedules }, maintenance }, now)).toEqual([
    { label: 'Next hibernation', at: '2026-03-27T14:00:00.000Z' },
    { label: 'Next maintenance', at: '2026-03-27T22:00:00.000Z' },
    { label: 'Next wake-up', at: '2026-03-30T07:00:00.000Z' },
  ]);
});
