import fc from 'fast-check';
import { times } from 'lodash';
import { footprintOf, nodeRangesOf } from '.';
import { edited, openShoot, pool } from '../__testUtils__/shoots';

const awake = (hibernation: object) =>
  footprintOf(edited(openShoot, { 'spec.hibernation': hibernation })).awake;
const officeHours = { start: '0 19 * * 1-5', end: '0 7 * * 1-5' };

describe('the share of the time that a Shoot is awake', () => {
  it.each<[string, object, number]>([
    ['is all without a schedule', { enabled: false }, 1],
    ['is none when hibernated by hand', { enabled: true }, 0],
    [
      'is 60 of 168 hours for office hours',
      { schedules: [officeHours] },
      60 / 168,
    ],
    [
      'is the same while the schedule has it asleep',
      { enabled: true, schedules: [officeHours] },
      60 / 168,
    ],
    [
      'is the same in any one time zone',
      { schedules: [{ ...officeHours, location: 'Pacific/Kiritimati' }] },
      60 / 168,
    ],
    [
      'joins the halves of several schedules',
      { schedules: [{ start: '0 18 * * fri' }, { end: '0 6 * * mon' }] },
      108 / 168,
    ],
    [
      'minds the zone of each half',
      {
        schedules: [
          { end: '0 9 * * *', location: 'Asia/Kolkata' },
          { start: '0 18 * * *', location: 'America/Phoenix' },
        ],
      },
      21.5 / 24,
    ],
    [
      'takes the seed’s own zone as UTC',
      { schedules: [{ ...officeHours, location: 'Local' }] },
      60 / 168,
    ],
    [
      'is all where the schedule names dates',
      { schedules: [{ start: '0 0 1 1 *', end: '59 23 31 12 *' }] },
      1,
    ],
    [
      'reads descriptors',
      { schedules: [{ start: '@daily', end: '0 6 * * *' }] },
      18 / 24,
    ],
    [
      'is all if only a person wakes it',
      { enabled: true, schedules: [{ start: '0 19 * * *' }] },
      1,
    ],
    [
      'is all if only a person hibernates it',
      { enabled: true, schedules: [{ end: '0 7 * * *' }] },
      1,
    ],
    [
      'is all if it wakes at unknown times',
      { schedules: [officeHours, { end: '@every 1h' }] },
      1,
    ],
    [
      'is all if the waking day never comes',
      { schedules: [{ start: '@daily', end: '0 7 30 2 *' }] },
      1,
    ],
    [
      'is all if both fall in one minute',
      { schedules: [{ start: '@daily', end: '0 0 * * *' }] },
      1,
    ],
    [
      'is all past 50 schedules',
      { schedules: times(51, () => officeHours) },
      1,
    ],
  ])('%s', (_, hibernation, share) => {
    expect(awake(hibernation)).toBeCloseTo(share, 3);
  });

  it('is the span from waking to sleeping, for any daily pair in any zone', () => {
    const minute = fc.integer({ min: 0, max: 1439 });
    const zone = fc.constantFrom(...Intl.supportedValuesOf('timeZone'));
    const line = (at: number) => `${at % 60} ${Math.floor(at / 60)} * * *`;
    fc.assert(
      fc.property(minute, minute, zone, (wake, sleep, location) => {
        const schedules = [{ start: line(sleep), end: line(wake), location }];
        const span = (sleep - wake + 1440) % 1440 || 1440;
        expect(awake({ schedules })).toBeCloseTo(span / 1440, 3);
      }),
      { seed: 4, numRuns: 50 },
    );
  });
});

it.each([
  {
    name: 'each pool is priced by its type',
    edits: {},
    machines: [{ type: 'small', min: 1, max: 3 }],
  },
  {
    name: 'a workerless Shoot has no machines',
    edits: { 'spec.provider.workers': undefined },
    machines: [],
  },
  {
    name: 'a malformed pool is worth nothing, and never less',
    edits: { [pool]: { minimum: -4, maximum: 'many' } },
    machines: [{ type: '', min: 0, max: 0 }],
  },
])('$name', ({ edits, machines }) => {
  expect(footprintOf(edited(openShoot, edits)).machines).toEqual(machines);
});

it('takes the node range from the infrastructure where networking leaves it out', () => {
  const cidr = '10.250.0.0/16';
  expect(nodeRangesOf(openShoot)).toEqual([
    { path: 'spec.networking.nodes', cidr },
  ]);
  expect(
    nodeRangesOf(edited(openShoot, { 'spec.networking': undefined })),
  ).toEqual([
    { path: 'spec.provider.infrastructureConfig.networks.workers', cidr },
  ]);
});
