import { timestamp } from '../../kubernetes/objects';
import type { Condition, Shoot } from '../types';

const checks = [
  {
    type: 'APIServerAvailable',
    readyAt: 50,
    reason: 'HealthzRequestSucceeded',
    message: 'The API server answers its health check.',
  },
  {
    type: 'ControlPlaneHealthy',
    readyAt: 60,
    reason: 'ControlPlaneRunning',
    message: 'The control plane is running.',
  },
  {
    type: 'ObservabilityComponentsHealthy',
    readyAt: 90,
    reason: 'ObservabilityComponentsRunning',
    message: 'Monitoring and logging are running.',
  },
  {
    type: 'EveryNodeReady',
    readyAt: 80,
    reason: 'EveryNodeReady',
    message: 'All nodes are ready.',
  },
  {
    type: 'SystemComponentsHealthy',
    readyAt: 90,
    reason: 'SystemComponentsRunning',
    message: 'The system components are running.',
  },
];

type Finding = Omit<Condition, 'lastTransitionTime' | 'lastUpdateTime'>;

function dated(finding: Finding, before: Condition[] = []): Condition {
  const unchanged = before.find(
    ({ type, status }) => type === finding.type && status === finding.status,
  );
  return {
    ...finding,
    lastTransitionTime: unchanged?.lastTransitionTime ?? timestamp(),
    lastUpdateTime: timestamp(),
  };
}

/** The health of a cluster that is `progress` percent of the way up. */
export function conditionsAt(
  { spec, status }: Shoot,
  progress: number,
): Condition[] {
  return checks
    .filter(
      ({ type }) => type !== 'EveryNodeReady' || spec.provider.workers?.length,
    )
    .map(({ type, readyAt, reason, message }): Finding => {
      if (progress === 100 && spec.hibernation?.enabled) {
        return {
          type,
          status: 'True',
          reason: 'ConditionNotChecked',
          message: 'The cluster is hibernated.',
        };
      }
      return progress >= readyAt
        ? { type, status: 'True', reason, message }
        : {
            type,
            status: 'Progressing',
            reason: 'DeploymentMissing',
            message: 'Not rolled out yet.',
          };
    })
    .map(finding => dated(finding, status?.conditions));
}

export function withNodesMissing({ status }: Shoot): Condition[] | undefined {
  return status?.conditions?.map(condition =>
    condition.type === 'EveryNodeReady'
      ? dated({
          type: condition.type,
          status: 'False',
          reason: 'MissingNodes',
          message:
            'New nodes have not joined the cluster (simulated by the stand-in).',
        })
      : condition,
  );
}

export function metConstraints({ status }: Shoot): Condition[] {
  return ['HibernationPossible', 'MaintenancePreconditionsSatisfied'].map(
    type =>
      dated(
        {
          type,
          status: 'True',
          reason: 'NoProblematicWebhooks',
          message: 'No webhook stands in the way.',
        },
        status?.constraints,
      ),
  );
}

/** The value of the label `shoot.gardener.cloud/status`, which is healthy during an error-free create or delete. */
export function healthLabel({
  lastOperation,
  lastErrors,
  conditions = [],
}: NonNullable<Shoot['status']>): string {
  if (lastErrors?.length) return 'unhealthy';
  if (
    lastOperation?.type !== 'Reconcile' &&
    lastOperation?.state !== 'Succeeded'
  )
    return 'healthy';
  const has = (wanted: string): boolean =>
    conditions.some(({ status }) => status === wanted);
  if (has('False')) return 'unhealthy';
  if (has('Unknown')) return 'unknown';
  return has('Progressing') ? 'progressing' : 'healthy';
}
