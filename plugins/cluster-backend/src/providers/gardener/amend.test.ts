import type { SpecChange } from '@slipway/plugin-cluster-common';
import { now, surroundings } from './__testUtils__/review';
import { edited, pool, settled } from './__testUtils__/shoots';
import { amendShoot } from './amend';
import { reviewUpdate } from './plan/update/reviewUpdate';
import { specOf } from './status/observe';

const version = 'spec.kubernetes.version';
const image = `${pool}.machine.image`;
const schedules = 'spec.hibernation.schedules';
const night = { start: '0 20 * * *', location: 'Europe/Berlin' };

const upgrade = (to: string): SpecChange => ({ kind: 'upgrade', version: to });
const ubuntu = (to: string): SpecChange => ({
  kind: 'image',
  name: 'ubuntu',
  version: to,
});
const flatcarPool = {
  'spec.provider.workers[1]': edited(settled.spec.provider.workers[0], {
    name: 'other',
    'machine.image': { name: 'flatcar', version: '4.1.0' },
  }),
};

/** The amendment's state, else the plan's errors, else what the plan sets. */
function outcomeOf(change: SpecChange, edits: object) {
  const object = edited(settled, edits);
  const amendment = amendShoot(change, specOf(object))!;
  if ('state' in amendment) return amendment.state;
  const plan = reviewUpdate(object, amendment.patch, surroundings, now);
  const errors = plan.findings.filter(({ severity }) => severity === 'error');
  return errors.length > 0
    ? errors.map(({ code }) => code)
    : Object.fromEntries(plan.changes.map(({ path, after }) => [path, after]));
}

it.each<[string, SpecChange, object, unknown]>([
  ['the next minor', upgrade('v1.34'), {}, { [version]: '1.34.1' }],
  ['its own minor', upgrade('1.33'), {}, { [version]: '1.33.10' }],
  [
    'a minor whose newest it has',
    upgrade('1.33'),
    { [version]: '1.33.10' },
    {},
  ],
  ['a minor, past its newest', upgrade('1.33'), { [version]: '1.33.11' }, {}],
  ['its deprecated minor', upgrade('1.32'), { [version]: '1.32.4' }, {}],
  ['its own release', upgrade('1.33.9'), {}, 'unchanged'],
  ['an older minor', upgrade('1.32'), {}, 'unchanged'],
  ['a minor too far', upgrade('1.35'), {}, ['version-skips-minor']],
  [
    'an image that one of its pools runs',
    ubuntu('24.4'),
    { ...flatcarPool, [`${image}.version`]: '20.4.0' },
    { [`${image}.version`]: '24.4.1' },
  ],
  [
    'the line of its image',
    ubuntu('24'),
    { [`${image}.version`]: '24.9.0' },
    {},
  ],
  ['an older image', ubuntu('20.4.0'), {}, 'unchanged'],
  ['an unknown image version', ubuntu('25.0.0'), {}, ['version-unknown']],
  ['another image', ubuntu('24.4.1'), { [`${image}.name`]: 'x' }, 'excluded'],
  [
    'a window',
    { kind: 'maintenance', begin: '22:00', end: '01:30' },
    {},
    { 'spec.maintenance.timeWindow.end': '013000+0000' },
  ],
  [
    'its own window',
    { kind: 'maintenance', begin: '22:00', end: '23:00' },
    {},
    'unchanged',
  ],
  [
    'schedules',
    { kind: 'hibernation', schedules: [night] },
    { [schedules]: [{ end: '0 6 * * *' }, night] },
    { [schedules]: [night] },
  ],
  [
    'its own schedules',
    { kind: 'hibernation', schedules: [night] },
    { [schedules]: [night] },
    'unchanged',
  ],
  [
    'no schedules, while it sleeps',
    { kind: 'hibernation', schedules: [] },
    { 'spec.hibernation': { enabled: true, schedules: [night] } },
    { [schedules]: undefined },
  ],
])('a Shoot that is asked for %s', (_, change, edits, expected) => {
  expect(outcomeOf(change, edits)).toStrictEqual(expected);
});
