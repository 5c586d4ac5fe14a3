import type { Plan } from '@slipway/plugin-cluster-common';
import type { MachinePool } from '@slipway/plugin-cluster-common/internal';
import type { Made, ManagedCluster, TargetRecords } from '../../../../records';
import type { StepContext } from '../../../../provider';
import { stepContext } from '../../../__testUtils__/drive';

export function pool(fields: Partial<MachinePool> = {}): MachinePool {
  return {
    name: 'work',
    count: 2,
    roles: ['worker'],
    flavor: 'm1.medium',
    image: 'ubuntu-22.04',
    ...fields,
  };
}

export function recordsOf(
  ...clusters: { id: string; name: string; spec?: object; made?: Made[] }[]
): TargetRecords {
  const all = clusters.map(each => ({
    spec: {},
    made: [],
    ...each,
  })) as ManagedCluster[];
  return {
    list: async () => all,
    find: async name => all.find(each => each.name === name),
    msSinceActivity: async () => 0,
  };
}

export function stepFor(name: string): StepContext {
  return stepContext({
    intent: { operation: 'create', name, spec: {} },
  } as Plan);
}
