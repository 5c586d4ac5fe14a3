import type { Intent } from '@slipway/plugin-cluster-common';
import type { ClusterRow } from '../inventory/clusterRow';
import { emptyPlan } from '../providers/shared/emptyPlan';
import type { ConnectedTarget } from '../targets/Targets';
import { planSubstance } from './planSubstance';

const stateFile = 'cluster.rkestate';
const repair = { path: '', description: 'Repairs.', disruption: 'rolling' };

it.each([
  {
    name: 'a release disturbs nothing',
    intent: { operation: 'release' },
    disruptions: ['none'],
  },
  {
    name: 'a release that discards a state file is destructive',
    intent: { operation: 'release' },
    stateFile,
    disruptions: ['destructive'],
  },
  {
    name: 'an empty update changes nothing',
    intent: { operation: 'update', patch: {} },
    disruptions: [],
  },
  {
    name: 'an empty update repairs a cluster that has a state file',
    intent: { operation: 'update', patch: {} },
    stateFile,
    disruptions: ['rolling'],
  },
  {
    name: 'taking its end date away repairs nothing',
    intent: { operation: 'update', expiresAt: null },
    stateFile,
    disruptions: [],
  },
])('$name', async row => {
  const target = {
    provider: { declaration: { operations: {}, stateFile: row.stateFile } },
    connection: { plan: async () => ({ ...emptyPlan, changes: [repair] }) },
  };
  const { changes } = await planSubstance(
    { target: 'lab', name: 'shop', ...row.intent } as Intent,
    target as unknown as ConnectedTarget,
    {} as ClusterRow,
  );
  expect(changes.map(({ disruption }) => disruption)).toEqual(row.disruptions);
});
