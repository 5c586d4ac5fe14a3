import { describeHibernation } from './hibernation';

it.each([
  { schedules: [], words: 'Always awake' },
  {
    schedules: [{ start: '00 17 * * 1-5', end: '30 7 * * mon' }],
    words:
      'Sleeps at 17:00, Monday through Friday. Wakes at 07:30, only on Monday',
  },
  { schedules: [{ start: '@every 1h' }], words: 'Sleeps @every 1h' },
  { schedules: [{ end: '0 0 7 * * 1' }], words: 'Wakes 0 0 7 * * 1' },
  { schedules: [{ end: '0 25 * * *' }], words: 'Wakes 0 25 * * *' },
  { schedules: [{}, {}], words: '2 schedules' },
])('says "$words"', ({ schedules, words }) => {
  expect(describeHibernation({ spec: { hibernation: { schedules } } })).toBe(
    words,
  );
});
