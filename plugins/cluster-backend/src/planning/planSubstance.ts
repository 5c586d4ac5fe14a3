import {
  type Change,
  hasErrors,
  type Intent,
  keepDriftAction,
} from '@slipway/plugin-cluster-common';
import type { ProviderDeclaration } from '@slipway/plugin-cluster-common/internal';
import { isEmpty } from 'lodash';
import { type ClusterRow, driftOf } from '../inventory/clusterRow';
import type { PlanInput, ProviderPlan } from '../providers/provider';
import { emptyPlan } from '../providers/shared/emptyPlan';
import type { ConnectedTarget } from '../targets/Targets';
import { changesKeepingDrift } from './recordChanges';

const release: Change = {
  path: '',
  description:
    'Slipway stops managing the cluster, and drops any end date. The cluster is not touched.',
  disruption: 'none',
};

function releaseOf({ stateFile, soleCopy }: ProviderDeclaration): Change {
  if (soleCopy) {
    return {
      path: '',
      description: `Slipway forgets the cluster, and discards its only copy of ${soleCopy}. The cluster keeps running, and cannot be adopted again. All that Slipway made for it stays.`,
      disruption: 'destructive',
    };
  }
  if (!stateFile) return release;
  return {
    path: '',
    description: `Slipway forgets the cluster, and discards its ${stateFile} and every other credential that it holds for it. The cluster keeps running on all of its machines. To adopt it again, you need a ${stateFile} of your own.`,
    disruption: 'destructive',
  };
}

function namesRecords({
  owner,
  environment,
  expiresAt,
  action,
}: Intent): boolean {
  return [owner, environment, expiresAt, action].some(
    each => each !== undefined,
  );
}

/** The part of a plan that is about the cluster itself, which for some intents is in Slipway's records alone. */
export async function planSubstance(
  intent: Intent,
  target: ConnectedTarget,
  cluster?: ClusterRow,
  { stateFile, batch }: Pick<PlanInput, 'stateFile' | 'batch'> = {},
): Promise<ProviderPlan> {
  const { operation } = intent;
  if (!cluster) {
    return target.connection.plan({ intent, stateFile, batch });
  }

  const { declaration } = target.provider;
  const externalId = cluster.external_id ?? undefined;
  const withoutSteps = (changes: Change[]): ProviderPlan => ({
    ...emptyPlan,
    externalId,
    changes,
    environment: cluster.spec_environment ?? undefined,
    skippedSteps: declaration.operations[operation]?.map(step => step.id),
  });
  if (operation === 'release') {
    return withoutSteps([releaseOf(declaration)]);
  }
  // Such a cluster shows no drift to undo, so an update that asks for nothing is how it is put right.
  const mayRepair =
    (declaration.stateFile ?? declaration.soleCopy) && !namesRecords(intent);
  if (operation === 'update' && isEmpty(intent.patch) && !mayRepair) {
    return withoutSteps(
      changesKeepingDrift(
        intent.action === keepDriftAction ? driftOf(cluster) : [],
      ),
    );
  }

  const planned = await target.connection.plan({
    intent,
    cluster: { id: cluster.cluster_id ?? undefined, externalId },
    batch,
  });
  // A patch that changes nothing is pinned as none, and must then plan as none does.
  return operation === 'update' &&
    planned.changes.length === 0 &&
    !hasErrors(planned.findings)
    ? { ...withoutSteps([]), pinned: { patch: {} } }
    : planned;
}
