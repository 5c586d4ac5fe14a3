import { clusterStatusSchema } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { edited, pool, running } from '../__testUtils__/shoots';
import { toObservation } from './observe';

const observe = (edits: object) => toObservation(edited(running, edits));
const operation = (type: string, state: string) => ({
  'status.lastOperation.type': type,
  'status.lastOperation.state': state,
});
const asleep = { 'status.hibernated': true, 'spec.hibernation.enabled': true };
const failed = operation('Create', 'Failed');

it.each<[string, object, string]>([
  ['running', {}, 'ready healthy'],
  ['just made', { status: undefined }, 'creating unknown'],
  [
    'half made',
    {
      ...operation('Create', 'Processing'),
      'status.conditions[0].status': 'False',
    },
    'creating unknown',
  ],
  ['erring but retried', operation('Create', 'Error'), 'creating degraded'],
  ['never made', failed, 'failed unhealthy'],
  [
    'working after a failed change',
    operation('Reconcile', 'Failed'),
    'failed degraded',
  ],
  [
    'changed but not taken up',
    { 'metadata.generation': 3 },
    'updating healthy',
  ],
  [
    'asleep',
    { ...asleep, 'status.conditions[0].status': 'False' },
    'hibernated healthy',
  ],
  [
    'reconciled in its sleep',
    { ...asleep, ...operation('Reconcile', 'Processing') },
    'hibernated healthy',
  ],
  ['waking', { 'status.hibernated': true }, 'updating unknown'],
  [
    'without its API server',
    { 'status.conditions[0].status': 'False' },
    'ready unhealthy',
  ],
  [
    'short of a node',
    { 'status.conditions[1].status': 'False' },
    'ready degraded',
  ],
  ['not checked', { 'status.conditions': [] }, 'ready unknown'],
  [
    'being deleted',
    { 'metadata.deletionTimestamp': '2031' },
    'deleting unknown',
  ],
])('reads a Shoot that is %s', (_, edits, expected) => {
  const { phase, health } = observe(edits).status;
  expect(`${phase} ${health}`).toBe(expected);
});

it.each([
  ['ERR_INFRA_QUOTA_EXCEEDED', 'Error', 'platform', false],
  ['ERR_PROBLEMATIC_WEBHOOK', 'Error', 'owner', true],
  ['ERR_INFRA_RATE_LIMITS_EXCEEDED', 'Error', 'cloud', true],
  ['ERR_INFRA_RATE_LIMITS_EXCEEDED', 'Failed', 'cloud', false],
  ['ERR_OF_TOMORROW', 'Error', 'platform', true],
])('says whose move %s is in state %s', (code, state, whoseMove, retried) => {
  const { problems, message } = observe({
    ...operation('Create', state),
    'status.lastErrors': [{ description: 'why', codes: [code] }],
  }).status;
  expect(problems).toMatchObject([{ code, cause: 'why', whoseMove, retried }]);
  expect(message).toContain(problems[0].advice);
});

it('gives a status whatever a field holds', () => {
  const paths = [
    'spec',
    'status',
    'metadata',
    'metadata.labels',
    'spec.dns',
    pool,
    `${pool}.zones`,
    'status.conditions',
    'status.conditions[0]',
    'status.lastErrors',
    'status.lastOperation.type',
    'status.lastOperation.progress',
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...paths),
      fc.jsonValue({ maxDepth: 2 }),
      (path, value) => {
        const { status } = observe({ ...failed, [path]: value });
        expect(clusterStatusSchema.safeParse(status).error).toBeUndefined();
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});
