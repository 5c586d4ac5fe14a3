import { edited, running } from '../__testUtils__/shoots';
import { toObservation } from '../status/observe';
import { actionsFor } from './operations';

const rotation = (authorities: string, etcd = authorities) => ({
  'status.credentials.rotation': {
    certificateAuthorities: { phase: authorities },
    serviceAccountKey: { phase: authorities },
    etcdEncryptionKey: { phase: etcd },
  },
});
const confirmed = {
  'metadata.annotations': { 'confirmation.gardener.cloud/deletion': 'true' },
};
const version = 'spec.kubernetes.version';

it.each<[string, object, string]>([
  ['running', {}, 'reconcile maintain start hibernate'],
  ['failed', { 'status.lastOperation.state': 'Failed' }, 'retry hibernate'],
  ['just made', { status: undefined }, 'hibernate'],
  [
    'failed, and confirmed for deletion',
    { ...confirmed, 'status.lastOperation.state': 'Failed' },
    'retry hibernate remove-deletion-confirmation',
  ],
  ['being deleted', { ...confirmed, 'metadata.deletionTimestamp': '2031' }, ''],
  [
    'asleep',
    { 'spec.hibernation.enabled': true, 'status.hibernated': true },
    'reconcile maintain wake',
  ],
  ['waking up', { 'status.hibernated': true }, 'reconcile maintain hibernate'],
  [
    'asked for another operation',
    { 'metadata.annotations': { 'gardener.cloud/operation': 'maintain' } },
    'hibernate',
  ],
  [
    'unable to wake',
    {
      'status.constraints': [{ type: 'HibernationPossible', status: 'False' }],
    },
    'reconcile maintain start',
  ],
  ['preparing a rotation', rotation('Preparing'), 'reconcile maintain'],
  ['prepared', rotation('Prepared'), 'reconcile maintain complete hibernate'],
  [
    'prepared but for etcd, on 1.33',
    { ...rotation('Prepared', 'Completed'), [version]: '1.33.9' },
    'reconcile maintain hibernate',
  ],
  [
    'prepared but for etcd, on 1.34',
    { ...rotation('Prepared', 'Completed'), [version]: '1.34.1' },
    'reconcile maintain complete hibernate',
  ],
  ['rotated', rotation('Completed'), 'reconcile maintain start hibernate'],
])('offers what makes sense for a Shoot that is %s', (_, edits, expected) => {
  const actions = actionsFor(toObservation(edited(running, edits)));
  expect(
    actions
      .filter(({ allowed }) => allowed)
      .map(({ id }) => id.replace('rotate-credentials-', ''))
      .join(' '),
  ).toBe(expected);
  expect(actions.filter(each => each.allowed === !!each.reason)).toEqual([]);
});
