import { aShoot } from '../../__testUtils__/gardens';
import { newerProfiles } from '../landscape/newerProfiles';
import type { ProfileSpec, Shoot } from '../types';
import { maintained } from './maintenance';
import { nextVersion } from './nextVersion';

const offered = Object.entries({
  '1.1.0': 'expired',
  '1.2.0': 'expired',
  '1.2.1': 'deprecated',
  '1.2.2': 'supported',
  '1.2.3': 'deprecated',
  '1.2.4': 'preview',
  '1.3.0': 'supported',
  '2.0.0': 'supported',
  '3.0.0': 'expired',
}).map(([version, classification]) => ({ version, classification }));

it.each([
  [
    'leaves a valid version alone unless asked',
    '1.2.1',
    'patch',
    false,
    undefined,
  ],
  ['prefers a supported patch', '1.2.1', 'patch', true, '1.2.2'],
  ['never moves to a preview', '1.2.3', 'patch', true, undefined],
  ['stays in the major', '1.2.1', 'minor', true, '1.3.0'],
  ['goes to the newest of all', '1.2.1', 'major', true, '2.0.0'],
  [
    'forces an expired version to a patch first',
    '1.2.0',
    'patch',
    false,
    '1.2.2',
  ],
  ['forces an expired minor to the next', '1.1.0', 'patch', false, '1.2.3'],
  [
    'forces a version that is no longer listed',
    '1.1.7',
    'patch',
    false,
    '1.2.3',
  ],
  ['finds no way on from the last version', '3.0.0', 'patch', false, undefined],
])('maintenance %s', (_, current, strategy, automatic, to) => {
  expect(nextVersion({ current, offered, strategy, automatic }).to).toBe(to);
});

it('a forced upgrade migrates fields, and the image follows its strategy', () => {
  const shoot = aShoot(
    {
      'spec.kubernetes.version': '1.33.99',
      'spec.cloudProfileName': 'openstack',
      'spec.credentialsBindingName': undefined,
      'spec.secretBindingName': 'old',
      'spec.provider.workers[0].machine.image': {
        name: 'gardenlinux',
        version: '1592.1.0',
      },
    },
    'v1.149',
  ) as Shoot;
  const { spec, report } = maintained(
    shoot,
    newerProfiles('')[0].spec as ProfileSpec,
    'new',
  );
  expect(spec).toMatchObject({
    kubernetes: { version: '1.34.7' },
    credentialsBindingName: 'new',
    provider: { workers: [{ machine: { image: { version: '1592.9.0' } } }] },
  });
  expect([
    spec.secretBindingName,
    spec.cloudProfileName,
    report?.state,
  ]).toEqual([undefined, undefined, 'Succeeded']);
});
