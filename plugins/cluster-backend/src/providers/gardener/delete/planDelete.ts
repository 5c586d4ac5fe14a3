import type { Finding } from '@slipway/plugin-cluster-common';
import { gardenerDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { info, warning } from '../../shared/findings';
import { nodeRange } from '../describe';
import { planAround } from '../planAround';
import { findPlannedShoot, type PlannedShoot } from '../plannedShoot';
import type { Project } from '../Project';
import { workersOf } from '../shoot';
import { hasFailed, type LiveShoot } from '../status/liveShoot';
import { dualApprovalOf } from './dualApproval';

export async function planDelete(
  project: Project,
  input: PlanInput,
): Promise<ProviderPlan> {
  const found = await findPlannedShoot(project, input);
  if (!found) {
    const description = `The Shoot ${input.intent.name} is already gone. Slipway takes the cluster off its list, and touches nothing in Gardener.`;
    return {
      ...emptyPlan,
      externalId: input.cluster?.externalId,
      changes: [{ path: '', description, disruption: 'none' }],
      skippedSteps: gardenerDeclaration.operations.delete?.map(({ id }) => id),
    };
  }

  const [plan, findings] = await Promise.all([
    planAround(project, found),
    findingsOn(project, found),
  ]);
  const description = describeLoss(found.shoot);
  return {
    ...plan,
    findings,
    changes: [{ path: '', description, disruption: 'destructive' }],
  };
}

function describeLoss({ metadata, spec }: LiveShoot): string {
  const pools = workersOf(spec).map(
    ({ name, minimum: min = 0, maximum: max = 0 }) =>
      `the ${nodeRange({ min, max })} of pool ${name}`,
  );
  const losses = [
    ...pools,
    'the control plane',
    'etcd with every Kubernetes object',
    ...(pools.length > 0
      ? ["the cluster's load balancers and volumes with their data"]
      : []),
  ];
  return `Deletes the cluster ${metadata.name} for good: ${new Intl.ListFormat('en').format(losses)}.`;
}

async function findingsOn(
  project: Project,
  { object, shoot }: PlannedShoot,
): Promise<Finding[]> {
  if (shoot.metadata.deletionTimestamp) {
    const message = hasFailed(shoot)
      ? 'Gardener has given up deleting this Shoot. This request has it try again.'
      : 'Gardener is already deleting this Shoot. This request waits until it is gone.';
    return [info('cluster-deleting', '', message)];
  }
  const approval = await dualApprovalOf(project, object);
  if (!approval) return [];
  const report = approval.isAwaited ? warning : info;
  return [report('dual-approval', '', approval.message)];
}
