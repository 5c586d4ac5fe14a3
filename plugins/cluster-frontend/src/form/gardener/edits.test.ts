import { northProfile, ownShoot } from '../__testUtils__/fixtures';
import { valueAt, withValues } from '../spec/paths';
import {
  countOrShare,
  withAnotherPool,
  withBinding,
  withImage,
  withMachineType,
  withNodeNetwork,
  withProfile,
  withRegion,
} from './edits';
import { withAnotherSchedule } from './hibernation';
import { withBeginning, withOffset } from './maintenance';
import { paths } from './shoot';

const pool = `${paths.pools}[0]`;

it.each([
  {
    name: 'a profile replaces the older field',
    edited: withProfile(ownShoot, northProfile),
    changes: {
      [paths.profile]: { kind: 'CloudProfile', name: 'north-cloud' },
      [paths.profileName]: undefined,
    },
  },
  {
    name: 'a binding replaces one of the other kind',
    edited: withBinding(ownShoot, {
      kind: 'CredentialsBinding',
      name: 'account',
    }),
    changes: {
      [paths.credentialsBinding]: 'account',
      [paths.secretBinding]: undefined,
    },
  },
  {
    name: 'a region moves the pools to its zones',
    edited: withRegion(ownShoot, northProfile.regions[1]),
    changes: { [paths.region]: 'north-2', [`${pool}.zones`]: ['m-a'] },
  },
  {
    name: 'the worker subnet follows the node network',
    edited: withNodeNetwork(ownShoot, '10.1.0.0/16'),
    changes: {
      [paths.nodes]: '10.1.0.0/16',
      [paths.workerNetwork]: '10.1.0.0/16',
    },
  },
  {
    name: 'a worker subnet of its own stays',
    edited: withNodeNetwork(
      withValues(ownShoot, { [paths.workerNetwork]: '10.1.0.0/24' }),
      '10.1.0.0/16',
    ),
    changes: {
      [paths.nodes]: '10.1.0.0/16',
      [paths.workerNetwork]: '10.1.0.0/24',
    },
  },
  {
    name: 'a machine type changes nothing else',
    edited: withMachineType(ownShoot, pool, northProfile.machineTypes[3]),
    changes: { [`${pool}.machine.type`]: 'large' },
  },
  {
    name: 'an ARM machine type sets the architecture',
    edited: withMachineType(ownShoot, pool, northProfile.machineTypes[1]),
    changes: {
      [`${pool}.machine`]: { type: 'small-arm', architecture: 'arm64' },
    },
  },
  {
    name: 'an image takes its supported version',
    edited: withImage(ownShoot, pool, 'linux', northProfile),
    changes: { [`${pool}.machine.image`]: { name: 'linux', version: '8.2.0' } },
  },
  {
    name: 'a new pool copies the last',
    edited: withAnotherPool(ownShoot),
    changes: {
      [`${paths.pools}[1]`]: {
        ...ownShoot.spec.provider.workers[0],
        name: 'pool-2',
      },
    },
  },
  {
    name: 'an offset keeps the times on the clock',
    edited: withOffset(ownShoot, '-0330'),
    changes: { [paths.window]: { begin: '011500-0330', end: '023000-0330' } },
  },
  {
    name: 'no beginning means no window',
    edited: withBeginning(ownShoot, undefined),
    changes: { 'spec.maintenance': undefined },
  },
  {
    name: 'a new window lasts an hour',
    edited: withBeginning(withBeginning(ownShoot, undefined), '233000+0100'),
    changes: { [paths.window]: { begin: '233000+0100', end: '003000+0100' } },
  },
  {
    name: 'a second schedule repeats no line',
    edited: withAnotherSchedule(ownShoot, 'Asia/Tokyo'),
    changes: { [`${paths.schedules}[1]`]: { location: 'Asia/Tokyo' } },
  },
])('$name', ({ edited, changes }) => {
  expect(edited).toStrictEqual(withValues(ownShoot, changes));
});

it('gives a new pool a name that is free', () => {
  const spec = withAnotherPool(
    withValues(ownShoot, { [`${pool}.name`]: 'pool-2' }),
  );
  expect(valueAt(spec, `${paths.pools}[1].name`)).toBe('pool-3');
});

it('writes a count as a number and a share as text', () => {
  expect(['2', '0', '25%', undefined].map(countOrShare)).toEqual([
    2,
    0,
    '25%',
    undefined,
  ]);
});
