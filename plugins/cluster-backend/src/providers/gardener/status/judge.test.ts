import type { Plan } from '@slipway/plugin-cluster-common';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { edited, running } from '../__testUtils__/shoots';
import { judge } from './judge';
import { toObservation } from './observe';

const annotation = (key: string) => `metadata.annotations["${key}"]`;
const asked = annotation('gardener.cloud/operation');
const stamped = { [annotation('slipway.io/last-operation')]: 'mine' };
const state = 'status.lastOperation.state';
const failed = { [state]: 'Failed' };
const phase = 'status.credentials.rotation.certificateAuthorities.phase';
const maintenanceFailed = { 'status.lastMaintenance.state': 'Failed' };
const stamp = { stamp: 'mine' };

function verdict(edits: object, written: object, plan: object = {}) {
  return judge({
    plan: { intent: {}, changes: [], ...plan } as unknown as Plan,
    results: {
      [gardenerSteps.change.id]: {
        uid: 'one',
        createdAt: '2030',
        generation: 2,
        ...written,
      },
    },
    observation: toObservation(edited(running, edits)),
  }).state;
}

it.each<[string, object, object, string]>([
  ['success of the write', {}, {}, 'succeeded'],
  ['success from before the write', {}, { generation: 3 }, 'waiting'],
  ['an error that is retried', { [state]: 'Error' }, {}, 'waiting'],
  ['a final failure', failed, {}, 'failed'],
  ['a failure from before the write', failed, { generation: 3 }, 'waiting'],
  ['success from before an annotation', {}, stamp, 'waiting'],
  [
    'success while the annotation waits',
    { ...stamped, [asked]: 'reconcile' },
    stamp,
    'waiting',
  ],
  [
    'the old success, with the annotation just taken off',
    stamped,
    { ...stamp, earlierEnd: 'noon' },
    'waiting',
  ],
  ['a new success', stamped, { ...stamp, earlierEnd: 'dawn' }, 'succeeded'],
  [
    'the failure that is to be retried',
    { ...failed, ...stamped, [asked]: 'retry' },
    stamp,
    'waiting',
  ],
  [
    'a failure after the retry',
    { ...failed, ...stamped },
    { ...stamp, earlierEnd: 'dawn' },
    'failed',
  ],
  [
    'a failure that keeps the operation from starting',
    { ...failed, ...stamped, [asked]: 'reconcile' },
    stamp,
    'failed',
  ],
  ['a deletion', { 'metadata.deletionTimestamp': '2031' }, {}, 'failed'],
  ['an earlier namesake', {}, { uid: 'two', createdAt: '2031' }, 'waiting'],
  ['a later namesake', {}, { uid: 'two', createdAt: '2029' }, 'failed'],
])('judges %s', (_, edits, written, expected) => {
  expect(verdict(edits, written)).toBe(expected);
});

it.each<[string, object, string]>([
  ['rotate-credentials-start', { [phase]: 'Preparing' }, 'waiting'],
  ['rotate-credentials-start', { [phase]: 'Prepared' }, 'succeeded'],
  ['rotate-credentials-complete', { [phase]: 'Prepared' }, 'waiting'],
  ['rotate-credentials-complete', { [phase]: 'Completed' }, 'succeeded'],
  ['maintain', maintenanceFailed, 'failed'],
  ['maintain', { ...maintenanceFailed, [asked]: 'maintain' }, 'waiting'],
  ['maintain', { 'metadata.generation': 3 }, 'waiting'],
])('judges %s at %j', (action, edits, expected) => {
  expect(verdict({ ...stamped, ...edits }, stamp, { intent: { action } })).toBe(
    expected,
  );
});

it.each([
  [true, false, 'waiting'],
  [true, true, 'succeeded'],
  [false, true, 'waiting'],
  [false, false, 'succeeded'],
])(
  'judges hibernation set to %s while asleep is %s',
  (after, asleep, expected) => {
    const path = 'spec.hibernation.enabled';
    const changes = [{ address: path.split('.'), path, after }];
    expect(
      verdict({ [path]: after, 'status.hibernated': asleep }, {}, { changes }),
    ).toBe(expected);
  },
);

it.each<[string, object, string]>([
  ['waits until it is seen', {}, 'waiting'],
  [
    'succeeds once seen, whatever failed before',
    { ...failed, 'metadata.labels.team': 'a' },
    'succeeded',
  ],
])('a write that starts nothing %s', (_, edits, expected) => {
  const changes = [
    { address: ['metadata', 'labels', 'team'], path: '', after: 'a' },
  ];
  expect(verdict(edits, { startsNothing: true }, { changes })).toBe(expected);
});
