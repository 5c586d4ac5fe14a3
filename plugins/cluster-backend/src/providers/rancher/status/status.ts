import type {
  ClusterStatus,
  Health,
  Phase,
} from '@slipway/plugin-cluster-common';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { compact } from 'lodash';
import type { Observation } from '../../provider';
import type { Cluster } from '../objects';
import { cniOf, versionOf } from '../spec';
import { shortfallOf, verificationOf, type Workload } from './progress';

type Condition = Cluster['status']['conditions'][number];

const shown = ['Provisioned', 'Updated', 'Ready', 'Connected'];

/** Rancher's planner writes `Unknown` or a reason of `Waiting` while it works, and `Error` when it is stuck. */
function stateOf({
  type,
  status,
  reason,
}: Condition): ClusterStatus['conditions'][number]['state'] {
  if (status === 'True') return 'ok';
  return reason === 'Error' || (type === 'Connected' && status === 'False')
    ? 'failing'
    : 'progressing';
}

function bareVersion(spec: RancherSpec): string {
  return versionOf(spec).replace(/^v|\+.*/g, '');
}

/**
 * Pure. A cluster is done once Rancher has finished with its present
 * generation, and its nodes are verified.
 */
export function statusOf(
  cluster: Cluster,
  spec: RancherSpec,
  workload: Workload,
): { status: Observation['status']; isDone: boolean } {
  const { metadata, status } = cluster;
  const nodes = verificationOf(cluster, workload);
  const conditions = status.conditions.filter(({ type }) =>
    shown.includes(type),
  );
  const holds = (wanted: string): boolean =>
    conditions.some(each => each.type === wanted && each.status === 'True');
  const isSettled =
    status.observedGeneration >= metadata.generation &&
    holds('Ready') &&
    holds('Updated');
  const shortfall = shortfallOf(cluster, spec, workload);
  const failing = conditions.filter(each => stateOf(each) === 'failing');
  const errors = failing.filter(({ reason }) => reason === 'Error');

  let phase: Phase = status.ready ? 'updating' : 'creating';
  if (isSettled && !shortfall) phase = 'ready';
  else if (errors.length > 0) phase = 'failed';
  if (metadata.deletionTimestamp) phase = 'deleting';

  let health: Health =
    nodes?.status.health ?? (holds('Ready') ? 'healthy' : 'unknown');
  if (!status.ready) health = 'unknown';
  else if (failing.length > 0)
    health = holds('Ready') && health === 'healthy' ? 'degraded' : 'unhealthy';

  const says = [...errors, ...conditions].find(
    each => each.status !== 'True' && each.message,
  )?.message;
  let message = isSettled
    ? (shortfall ??
      nodes?.status.message ??
      'Rancher reports the cluster ready. Slipway has not read its nodes.')
    : (says ?? 'Waiting for Rancher to take up the change.');
  if (phase === 'deleting') {
    message =
      status.conditions.find(({ type }) => type === 'Removed')?.message ||
      'Rancher is deleting the cluster.';
  }

  return {
    isDone: phase === 'ready' && Boolean(nodes?.verified),
    status: {
      phase,
      health,
      message,
      version: nodes?.status.version ?? bareVersion(spec),
      apiServer: nodes?.status.apiServer,
      authority: nodes?.status.authority,
      facts: compact([
        { label: 'RKE2 release', value: versionOf(spec) },
        cniOf(spec) && { label: 'Network plugin', value: cniOf(spec) },
        status.clusterName && {
          label: 'Id in Rancher',
          value: status.clusterName,
        },
      ]),
      pools: (spec.machines.pools ?? []).map(
        ({ name, flavor, image, zone, count }) => ({
          name,
          machineType: flavor,
          image,
          zones: compact([zone]),
          min: count,
          max: count,
        }),
      ),
      conditions: [
        ...conditions.map(each => ({
          title: each.type,
          state: stateOf(each),
          message: each.message || undefined,
        })),
        ...(nodes?.status.conditions ?? []),
      ],
      problems: [
        ...errors.slice(0, 1).map(({ message: cause }) => ({
          code: 'rancher-error',
          cause,
          advice:
            "Read the cluster's provisioning log in Rancher, and put the cause right. Rancher keeps trying.",
          whoseMove: 'platform' as const,
          retried: true,
        })),
        // While Rancher works, nodes come and go; only the cloud controller's faults stop it.
        ...(nodes?.status.problems ?? []).filter(
          ({ code }) => isSettled || code === 'node-uninitialized',
        ),
      ],
    },
  };
}
