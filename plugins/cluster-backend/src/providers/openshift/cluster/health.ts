import type {
  ClusterStatus,
  Health,
  Problem,
} from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import { listOf } from '../../shared/suggest';
import type { WorkloadNode } from '../../shared/workload';
import { type MachineRef, nodeOf } from './machines';
import type { LeftPending } from './nodeRequests';
import type { Operators } from './operators';

type Row = ClusterStatus['conditions'][number];
type Reporter = Pick<Operators['version'], 'conditions'>;

export interface Reading extends Operators {
  nodes: WorkloadNode[];
  leftPending: LeftPending[];
}

/** One line of the status, and what it makes of the cluster's health. */
interface Part extends Row {
  health: Health;
  message: string;
  problem?: Pick<Problem, 'code' | 'advice'>;
}

const worstFirst: Health[] = ['unhealthy', 'degraded', 'unknown', 'healthy'];

/** A condition that is missing or `Unknown` is neither true nor false. */
function says(reporter: Reporter, type: string, status: string): boolean {
  return reporter.conditions.some(
    condition => condition.type === type && condition.status === status,
  );
}

function messageOf(reporter: Reporter, type: string): string | undefined {
  return reporter.conditions.find(condition => condition.type === type)
    ?.message;
}

function versionPart({ version }: Reading): Part {
  const title = 'Cluster version';
  const isAvailable = says(version, 'Available', 'True');
  if (says(version, 'Failing', 'True')) {
    return {
      title,
      state: 'failing',
      health: isAvailable ? 'degraded' : 'unhealthy',
      message: messageOf(version, 'Failing') ?? 'The release is failing.',
      problem: {
        code: 'cluster-version-failing',
        advice: 'Run "oc adm upgrade" to see what holds the release up.',
      },
    };
  }
  // An upgrade is no ill health.
  if (says(version, 'Progressing', 'True')) {
    return {
      title,
      state: 'progressing',
      health: isAvailable ? 'healthy' : 'unknown',
      message: messageOf(version, 'Progressing') ?? 'A release is rolling out.',
    };
  }
  if (says(version, 'Available', 'False')) {
    const message =
      messageOf(version, 'Available') ?? 'No release is available.';
    return { title, state: 'failing', health: 'unhealthy', message };
  }
  return isAvailable && says(version, 'Failing', 'False')
    ? { title, state: 'ok', health: 'healthy', message: 'It is available.' }
    : {
        title,
        state: 'unknown',
        health: 'unknown',
        message: 'The cluster does not say how its release is doing.',
      };
}

function operatorsPart({ operators }: Reading): Part {
  const title = 'Operators';
  const troubles = [
    ['Available', 'False', 'unhealthy', 'Not available'],
    ['Degraded', 'True', 'degraded', 'Degraded'],
  ] as const;
  for (const [type, status, health, label] of troubles) {
    const found = operators.filter(each => says(each, type, status));
    if (found.length === 0) continue;
    const names = listOf(found.map(({ name }) => name));
    return {
      title,
      state: 'failing',
      health,
      message: `${label}: ${names}. ${messageOf(found[0], type) ?? ''}`.trim(),
      problem: {
        code: 'operators-failing',
        advice: `Run "oc describe clusteroperator ${found[0].name}" for the cause.`,
      },
    };
  }
  const silent = operators.filter(
    each =>
      !says(each, 'Available', 'True') || !says(each, 'Degraded', 'False'),
  );
  if (silent.length > 0 || operators.length === 0) {
    const names = listOf(silent.map(({ name }) => name)) || 'any operator';
    const message = `There is no word yet from ${names}.`;
    return { title, state: 'unknown', health: 'unknown', message };
  }
  const isMoving = operators.some(each => says(each, 'Progressing', 'True'));
  return {
    title,
    state: isMoving ? 'progressing' : 'ok',
    health: 'healthy',
    message: `All ${operators.length} are available.`,
  };
}

function nodesPart({ nodes }: Reading, machines: MachineRef[]): Part {
  const title = 'Nodes';
  const down = [
    ...machines.filter(machine => !nodeOf(machine, nodes)),
    ...nodes.filter(({ ready }) => !ready),
  ].map(({ name }) => name);
  if (down.length === 0) {
    const message = `All ${nodes.length} are ready.`;
    return { title, state: 'ok', health: 'healthy', message };
  }
  return {
    title,
    state: 'failing',
    health: nodes.some(({ ready }) => ready) ? 'degraded' : 'unhealthy',
    message: `Not ready: ${listOf(down)}.`,
    problem: {
      code: 'nodes-not-ready',
      advice: "Look at these machines' serial consoles in Google Cloud.",
    },
  };
}

function pendingProblems({ leftPending }: Reading): Problem[] {
  if (leftPending.length === 0) return [];
  const reasons = uniq(
    leftPending.map(({ machine, reason }) =>
      machine ? `${reason} (${machine})` : reason,
    ),
  ).sort();
  return [
    {
      code: 'requests-pending',
      cause: `Slipway leaves requests for node certificates pending: ${listOf(reasons)}.`,
      advice:
        'List them with "oc get csr". Approve one only if you know the machine that filed it, and deny the others.',
      whoseMove: 'owner',
      retried: false,
    },
  ];
}

export function healthOf(
  reading: Reading,
  machines: MachineRef[],
): Pick<
  ClusterStatus,
  'health' | 'message' | 'version' | 'conditions' | 'problems'
> {
  const parts = [
    versionPart(reading),
    operatorsPart(reading),
    nodesPart(reading, machines),
  ];
  const health = worstFirst.find(each =>
    parts.some(part => part.health === each),
  )!;
  const telling = parts.find(
    part => part.health === health && part.state !== 'ok',
  );
  const problems = parts.flatMap(({ problem, message }): Problem[] =>
    problem
      ? [{ ...problem, cause: message, whoseMove: 'owner', retried: true }]
      : [],
  );
  return {
    health,
    message: telling?.message ?? 'Every operator and node is healthy.',
    version: reading.version.running,
    conditions: parts.map(({ title, state, message }) => ({
      title,
      state,
      message,
    })),
    problems: [...problems, ...pendingProblems(reading)],
  };
}
