import {
  type Change,
  hasErrors,
  type Intent,
  keepDriftAction,
} from '@slipway/plugin-cluster-common';
import { isEmpty } from 'lodash';
import { type ClusterRow, driftOf } from '../inventory/clusterRow';
import type { ProviderPlan } from '../providers/provider';
import { emptyPlan } from '../providers/shared/emptyPlan';
import type { ConnectedTarget } from '../targets/Targets';
import { changesKeepingDrift } from './recordChanges';

const release: Change = {
  path: '',
  description:
    'Slipway stops managing the cluster, and drops any end date. The cluster is not touched.',
  disruption: 'none',
};

/** The part of a plan that is about the cluster itself, which for some intents is in Slipway's records alone. */
export async function planSubstance(
  intent: Intent,
  target: ConnectedTarget,
  cluster?: ClusterRow,
  stateFile?: string,
): Promise<ProviderPlan> {
  const { operation } = intent;
  if (!cluster) {
    return target.connection.plan({ intent, stateFile });
  }

  const externalId = cluster.external_id ?? undefined;
  const withoutSteps = (changes: Change[]): ProviderPlan => ({
    ...emptyPlan,
    externalId,
    changes,
    environment: cluster.spec_environment ?? undefined,
    skippedSteps: target.provider.declaration.operations[operation]?.map(
      step => step.id,
    ),
  });
  if (operation === 'release') {
    return withoutSteps([release]);
  }
  if (operation === 'update' && isEmpty(intent.patch)) {
    return withoutSteps(
      changesKeepingDrift(
        intent.action === keepDriftAction ? driftOf(cluster) : [],
      ),
    );
  }

  const planned = await target.connection.plan({
    intent,
    cluster: { id: cluster.cluster_id ?? undefined, externalId },
  });
  // A patch that changes nothing is pinned as none, and must then plan as none does.
  return operation === 'update' &&
    planned.changes.length === 0 &&
    !hasErrors(planned.findings)
    ? { ...withoutSteps([]), pinned: { patch: {} } }
    : planned;
}
