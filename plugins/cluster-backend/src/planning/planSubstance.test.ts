import type { Operation } from '@slipway/plugin-cluster-common';
import type { ClusterRow } from '../inventory/clusterRow';
import { emptyPlan } from '../providers/shared/emptyPlan';
import type { ConnectedTarget } from '../targets/Targets';
import { planSubstance } from './planSubstance';

const repair = { path: '', description: 'Repairs it.', disruption: 'none' };

async function changesOf(operation: Operation, holds: object) {
  const target = {
    provider: { declaration: { operations: {}, ...holds } },
    connection: { plan: async () => ({ ...emptyPlan, changes: [repair] }) },
  } as unknown as ConnectedTarget;
  const intent = { operation, target: 'test', name: 'lab' };
  return (await planSubstance(intent, target, {} as ClusterRow)).changes;
}

it.each([
  {
    name: 'nothing of its own',
    holds: {},
    release: { disruption: 'none', words: /is not touched/ },
    repairs: [],
  },
  {
    name: 'a state file',
    holds: { stateFile: 'a.state' },
    release: { disruption: 'destructive', words: /a\.state.* of your own/ },
    repairs: [repair],
  },
  {
    name: 'the sole copy of something',
    holds: { soleCopy: 'the keys' },
    release: { disruption: 'destructive', words: /keys.* cannot be adopted/ },
    repairs: [repair],
  },
])(
  'plans a release and an empty update where Slipway holds $name',
  async ({ holds, release, repairs }) => {
    expect(await changesOf('release', holds)).toMatchObject([
      {
        disruption: release.disruption,
        description: expect.stringMatching(release.words),
      },
    ]);
    expect(await changesOf('update', holds)).toEqual(repairs);
  },
);
