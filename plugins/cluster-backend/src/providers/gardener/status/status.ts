import type {
  ClusterStatus,
  Health,
  Phase,
  Problem,
} from '@slipway/plugin-cluster-common';
import { lowerCase, upperFirst } from 'lodash';
import { imageOf, settingFacts, sizeOf } from '../describe';
import { workersOf } from '../shoot';
import { hasFailed, isStatusCurrent, type LiveShoot } from './liveShoot';
import { problemsOf } from './problems';

type Condition = ClusterStatus['conditions'][number];

const conditionTitles = new Map([
  ['APIServerAvailable', 'API server'],
  ['ControlPlaneHealthy', 'Control plane'],
  ['ObservabilityComponentsHealthy', 'Monitoring and logging'],
  ['EveryNodeReady', 'Nodes'],
  ['SystemComponentsHealthy', 'System components'],
]);

const conditionStates = new Map<string, Condition['state']>([
  ['True', 'ok'],
  ['False', 'failing'],
  ['Progressing', 'progressing'],
]);

const failedWork = new Map<string | undefined, string>([
  ['Create', 'creating'],
  ['Delete', 'deleting'],
]);

/** Without these the cluster cannot be used at all. */
const vitalConditions = ['APIServerAvailable', 'ControlPlaneHealthy'];

export function statusOf(shoot: LiveShoot): ClusterStatus {
  const { spec, status } = shoot;
  const phase = phaseOf(shoot);
  const problems = problemsOf(shoot);
  const conditions = status.conditions.map(
    ({ type = '', status: state = '', message }): Condition => ({
      title: conditionTitles.get(type) ?? upperFirst(lowerCase(type)),
      state: conditionStates.get(state) ?? 'unknown',
      message,
    }),
  );
  const isUnderWay =
    ['creating', 'updating', 'deleting'].includes(phase) &&
    !['Succeeded', 'Failed'].includes(status.lastOperation?.state ?? '');
  return {
    phase,
    health: healthOf(shoot, phase, conditions, problems),
    message: messageOf(shoot, phase, conditions, problems),
    progress: isUnderWay ? status.lastOperation?.progress : undefined,
    version: spec.kubernetes?.version,
    size: sizeOf(spec),
    apiServer: status.advertisedAddresses.find(
      ({ name }) => name === 'external',
    )?.url,
    facts: settingFacts(spec),
    pools: workersOf(spec).map(worker => ({
      name: worker.name ?? '',
      machineType: worker.machine?.type ?? '',
      image: imageOf(worker),
      zones: worker.zones ?? [],
      min: worker.minimum ?? 0,
      max: worker.maximum ?? 0,
    })),
    conditions,
    problems,
  };
}

function phaseOf(shoot: LiveShoot): Phase {
  const { metadata, spec, status } = shoot;
  const { type, state } = status.lastOperation ?? {};
  if (hasFailed(shoot)) return 'failed';
  if (metadata.deletionTimestamp) return 'deleting';
  if (!state || (type === 'Create' && state !== 'Succeeded')) return 'creating';
  // Gardener reconciles a sleeping cluster too, and it sleeps on.
  if (status.hibernated && spec.hibernation?.enabled) return 'hibernated';
  return state === 'Succeeded' && isStatusCurrent(shoot) && !status.hibernated
    ? 'ready'
    : 'updating';
}

function healthOf(
  { status }: LiveShoot,
  phase: Phase,
  conditions: Condition[],
  problems: Problem[],
): Health {
  if (phase === 'failed' && status.lastOperation?.type === 'Create') {
    return 'unhealthy';
  }
  const unlessTroubled = (health: Health): Health =>
    problems.length > 0 ? 'degraded' : health;
  // Conditions say nothing of a cluster that is half there, or asleep.
  if (phase === 'creating' || phase === 'deleting')
    return unlessTroubled('unknown');
  if (status.hibernated) {
    return unlessTroubled(phase === 'hibernated' ? 'healthy' : 'unknown');
  }

  const isDown = status.conditions.some(
    ({ type = '', status: state }) =>
      state === 'False' && vitalConditions.includes(type),
  );
  if (isDown) return 'unhealthy';
  const states = conditions.map(({ state }) => state);
  if (states.includes('failing') || states.includes('progressing'))
    return 'degraded';
  return unlessTroubled(
    states.length === 0 || states.includes('unknown') ? 'unknown' : 'healthy',
  );
}

function messageOf(
  shoot: LiveShoot,
  phase: Phase,
  conditions: Condition[],
  [problem]: Problem[],
): string {
  const { type, state, description } = shoot.status.lastOperation ?? {};
  if (phase === 'failed') {
    const work = failedWork.get(type) ?? 'updating';
    return `Gardener gave up ${work} the cluster. ${problem.advice}`;
  }
  if (problem) return problem.advice;
  if (phase === 'hibernated') return 'The cluster is hibernated.';
  if (phase === 'ready') return describeConditions(conditions);
  if (state === 'Pending')
    return `Gardener is waiting. ${description ?? ''}`.trim();
  if (!state || !isStatusCurrent(shoot))
    return 'Waiting for Gardener to start.';
  const detail =
    state === 'Processing' && description ? `: ${description}` : '.';
  return `${activityOf(shoot, phase)}${detail}`;
}

function activityOf({ spec, status }: LiveShoot, phase: Phase): string {
  if (phase === 'creating') return 'Creating';
  if (phase === 'deleting') return 'Deleting';
  if (status.hibernated) return 'Waking up';
  return spec.hibernation?.enabled ? 'Going to sleep' : 'Reconciling';
}

function describeConditions(conditions: Condition[]): string {
  const worst = (['failing', 'progressing', 'unknown'] as const)
    .map(state => conditions.find(condition => condition.state === state))
    .find(Boolean);
  if (worst) return `${worst.title}: ${worst.message || worst.state}`;
  return conditions.length > 0
    ? 'The cluster is running.'
    : 'Gardener has not checked its health yet.';
}
