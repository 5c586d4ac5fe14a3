import type { JsonObject } from '@backstage/types';
import type { Plan, Size } from '@slipway/plugin-cluster-common';
import type { ClusterRow } from '../inventory/clusterRow';
import { isNewcomer } from '../planning/isNewcomer';
import type { ConnectedTarget } from '../targets/Targets';
import { monthlyCost } from './costOf';
import { fitsIn, type Usage } from './usage';

export type StoredCluster = Pick<ClusterRow, 'spec' | 'status'>;

const unsized = 'The target does not say how many vCPUs its machines have.';

function usageOfSpec(
  target: ConnectedTarget,
  spec: JsonObject,
  size?: Size,
): Required<Usage> {
  const footprint = target.provider.footprint(spec);
  const monthly = monthlyCost(footprint, target);
  return {
    footprint,
    clusters: 1,
    cpus: size?.cpus?.max ?? unsized,
    cost: typeof monthly === 'string' ? monthly : monthly.max,
  };
}

/** As last seen, so a change made outside Slipway counts. One that was never seen, or is gone, takes nothing. */
export function usageOfCluster(
  target: ConnectedTarget | undefined,
  row: StoredCluster,
): Usage | undefined {
  const { size }: { size?: Size } = JSON.parse(row.status);
  if (!size) {
    return undefined;
  }
  return target
    ? usageOfSpec(target, JSON.parse(row.spec), size)
    : {
        clusters: 1,
        cpus: size.cpus?.max ?? unsized,
        cost: 'Its target has left the config.',
      };
}

/** Of a cluster as an intent leaves it with its owner. `row` is the cluster now, whoever owns it. */
export function usageAfter(
  target: ConnectedTarget,
  { intent, size }: Pick<Plan, 'intent' | 'size'>,
  spec: JsonObject,
  row?: StoredCluster,
): Usage | undefined {
  const { operation } = intent;
  const today = row && usageOfCluster(target, row);
  const isGone = !isNewcomer(intent) && !today;
  if (isGone || operation === 'delete' || operation === 'release') {
    return undefined;
  }
  const after = usageOfSpec(target, spec, size);
  // A stored plan's size is from when it was made, and says nothing new of the same machines.
  const hasSameMachines =
    today?.footprint &&
    fitsIn(after.footprint, today.footprint) &&
    fitsIn(today.footprint, after.footprint);
  return hasSameMachines && typeof today.cpus === 'number'
    ? { ...after, cpus: today.cpus }
    : after;
}

/** What a stored plan would make of the cluster as it is now. */
export function specAfter(
  { connection }: ConnectedTarget,
  plan: Plan,
  row?: Pick<ClusterRow, 'spec'>,
): JsonObject {
  const previous = JSON.parse(row?.spec ?? '{}');
  return connection.approvedSpec({ plan, results: {}, previous });
}
