import { differencesBetween } from '@slipway/plugin-cluster-common';
import type { Machines } from '@slipway/plugin-cluster-common/internal';
import {
  describeMachinesChange,
  describeRemoval,
  footprintOf,
  type Maker,
} from '.';
import { pool } from './__testUtils__/project';
import { refusedChanges } from './changes';

const before: Machines = {
  subnet: 'a',
  pools: [pool({ roles: ['etcd', 'worker'] })],
  servers: [{ name: 'old', roles: ['worker'], flavor: 'm1.small' }],
};
const changed = (fields: object) => ({
  pools: [{ ...before.pools![0], ...fields }],
});

it.each<[string, object, string, string, Maker?]>([
  [
    'more servers',
    changed({ count: 3 }),
    'none',
    'Scales the pool work from 2 to 3: 1 new server.',
  ],
  [
    'fewer servers',
    changed({ count: 1 }),
    'rolling',
    'deletes 1 server, disks included',
  ],
  [
    'a new pool',
    { pools: [...before.pools!, pool({ name: 'gpu' })] },
    'none',
    'Adds the pool gpu: 2 new servers.',
  ],
  [
    'no more pools',
    { pools: undefined },
    'destructive',
    'Removes the pool work, and deletes 2 servers',
  ],
  ['a server that leaves', { servers: [] }, 'rolling', 'the server stays'],
  [
    'a new image',
    changed({ image: 'next' }),
    'none',
    'for servers that are made from now on',
  ],
  [
    "a new image of a platform's pool",
    changed({ image: 'next' }),
    'rolling',
    'replaced one after another',
    'platform',
  ],
])('describes %s', (...[, fields, disruption, words, maker]) => {
  const after = { ...before, ...fields };
  const changes = differencesBetween(
    { machines: before },
    { machines: after },
  ).map(each => describeMachinesChange(each, { before, after, maker }));
  expect(changes).toMatchObject([
    { disruption, description: expect.stringContaining(words) },
  ]);
});

it.each<[string, object, string[], Maker?]>([
  ['allows another count and image', changed({ count: 9, image: 'next' }), []],
  ['allows roles in another order', changed({ roles: ['worker', 'etcd'] }), []],
  [
    'refuses another flavor and a volume',
    changed({ flavor: 'big', diskGiB: 9 }),
    ['pools[0].flavor', 'pools[0].diskGiB'],
  ],
  [
    'refuses another floating network',
    { floatingNetwork: 'b' },
    ['floatingNetwork'],
  ],
  [
    'allows a platform another flavor',
    changed({ flavor: 'big' }),
    [],
    'platform',
  ],
  [
    'refuses even a platform another subnet',
    { subnet: 'b' },
    ['subnet'],
    'platform',
  ],
])('%s', (...[, fields, paths, maker]) => {
  const findings = refusedChanges({
    before,
    after: { ...before, ...fields },
    maker,
  });
  expect(findings.map(({ path }) => path)).toEqual(
    paths.map(path => `machines.${path}`),
  );
});

it('says what a delete leaves', () => {
  expect(describeRemoval(before)).toMatch(
    /Deletes the 2 servers .* Leaves the servers that were there before: old\./,
  );
});

it('prices pools and existing servers, and nothing that is malformed', () => {
  expect(footprintOf({ machines: before }).machines).toEqual([
    { type: 'm1.medium', min: 2, max: 2 },
    { type: 'm1.small', min: 1, max: 1 },
  ]);
  expect(footprintOf({ machines: 'many' }).machines).toEqual([]);
});
