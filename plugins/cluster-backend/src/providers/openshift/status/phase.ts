import type { ClusterStatus, Problem } from '@slipway/plugin-cluster-common';
import { listOf } from '../../shared/suggest';
import { cleanStartAdvice } from '../cleanStart';
import type { ClusterHealth } from '../cluster';
import type { Progress } from '../progress';

type Status = ClusterHealth & Pick<ClusterStatus, 'phase'>;

interface Standing {
  phase: Progress['phase'];
  /** Whether no request is at work on it. */
  isIdle: boolean;
  needsCleanStart: boolean;
  /** The names of the machines whose instances are not there. */
  missing: string[];
}

const works = {
  creating: 'installed',
  updating: 'scaled',
  deleting: 'removed',
};

const unseen: ClusterHealth = {
  health: 'unknown',
  message: '',
  conditions: [],
  problems: [],
};

const expiry: Problem = {
  code: 'certificates-expired',
  cause: "The install's certificates expired before bootstrap had finished.",
  advice: cleanStartAdvice,
  whoseMove: 'owner',
  retried: false,
};

/** Joins how far Slipway got with what the cluster says of itself, if it can say anything yet. */
export function statusOf(standing: Standing, own = unseen): Status {
  const { phase, isIdle, missing } = standing;
  if (phase === 'ready') {
    const status = { ...own, phase };
    return missing.length > 0 ? withProblem(status, lossOf(missing)) : status;
  }
  if (isIdle) {
    const problem = standing.needsCleanStart ? expiry : stopOf(works[phase]);
    return withProblem({ ...own, phase: 'failed' }, problem);
  }
  // Nodes come and go during a run, which is nobody's problem yet.
  return {
    ...own,
    phase,
    health: phase === 'updating' ? own.health : 'unknown',
    message: `The cluster is being ${works[phase]}.`,
    problems: [],
  };
}

function withProblem(status: Status, problem: Problem): Status {
  return {
    ...status,
    health: status.health === 'healthy' ? 'degraded' : status.health,
    message: problem.cause,
    problems: [problem, ...status.problems],
  };
}

function stopOf(work: string): Problem {
  return {
    code: 'run-unfinished',
    cause: `The last request ended while the cluster was being ${work}.`,
    advice:
      "Read the request's log, put the cause right and retry it, or delete the cluster.",
    whoseMove: 'owner',
    retried: false,
  };
}

function lossOf(missing: string[]): Problem {
  return {
    code: 'instances-missing',
    cause: `These instances are gone: ${listOf(missing)}.`,
    advice:
      'A "Repair" makes a worker anew. A master has to be replaced by OpenShift\'s own procedure.',
    whoseMove: 'owner',
    retried: false,
  };
}
