import type { Plan } from '@slipway/plugin-cluster-common';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import type { Convergence, Observation, StepResults } from '../../provider';
import { differencesIn } from '../addresses';
import { approvedSpec } from '../drift/approvedSpec';
import { compare } from '../drift/compare';
import { readShootSpec } from '../shoot';
import { findWritten, type Written } from '../steps/written';
import { readRevision, type Revision } from './revision';

interface Case {
  plan: Plan;
  results: StepResults;
  observation: Observation;
}

const waiting: Convergence = { state: 'waiting' };
const succeeded: Convergence = { state: 'succeeded' };

/** The phase in which each step of a rotation leaves the certificate authorities. */
const rotationEnds = new Map([
  ['rotate-credentials-start', 'Prepared'],
  ['rotate-credentials-complete', 'Completed'],
]);

/** For a create, an update or an operation. */
export function judge(input: Case): Convergence {
  const { plan, results, observation } = input;
  const written = findWritten(results);
  if (!written) throw new Error('No step of this run has written the Shoot.');
  const seen = readRevision(observation);

  if (observation.externalId !== written.uid) {
    // An earlier Shoot of the name only means that the observation is old.
    return seen.createdAt > written.createdAt
      ? failed('The Shoot was deleted, and another took its name.')
      : waiting;
  }
  if (seen.outcome === 'deleting') {
    return failed('The Shoot is being deleted, outside this request.');
  }
  if (plan.intent.action === removeDeletionConfirmation) {
    return seen.deletionConfirmed ? waiting : succeeded;
  }
  if (written.startsNothing) return showsWrite(input) ? succeeded : waiting;
  if (seen.outcome === 'open' || !isAfterWrite(written, seen)) return waiting;
  // No reconcile follows a maintenance that Gardener's own dry run refuses.
  if (plan.intent.action === 'maintain' && seen.maintenanceFailure) {
    return failed(`Gardener's maintenance failed. ${seen.maintenanceFailure}`);
  }
  if (written.earlierEnd && seen.endedAt === written.earlierEnd) return waiting;

  if (seen.outcome === 'failed') {
    const { message, problems } = observation.status;
    const cause = problems[0]?.cause;
    return failed(cause ? `${message} Gardener says: ${cause}` : message);
  }
  return hasTakenEffect(plan, observation, seen) ? succeeded : waiting;
}

/** Whether Gardener has taken the write up. An annotation need not raise the generation. */
function isAfterWrite(written: Written, seen: Revision): boolean {
  return (
    seen.observedGeneration >= written.generation &&
    (!written.stamp || (seen.stamp === written.stamp && !isStillToCome(seen)))
  );
}

/** Gardener takes up a retry only on a failed Shoot, and on that nothing else. */
function isStillToCome({ asked, outcome }: Revision): boolean {
  return asked !== undefined && (asked === 'retry') === (outcome === 'failed');
}

function hasTakenEffect(
  { intent, changes }: Plan,
  { spec }: Observation,
  seen: Revision,
): boolean {
  const phase = rotationEnds.get(intent.action ?? '');
  if (phase) return seen.authorityRotation === phase;
  const setsHibernation = differencesIn(changes).some(
    ({ path }) => path === 'spec.hibernation.enabled',
  );
  return (
    !setsHibernation ||
    !seen.hibernated === !readShootSpec(spec).hibernation?.enabled
  );
}

function showsWrite({ plan, results, observation }: Case): boolean {
  const expected = approvedSpec({ plan, results, previous: observation.spec });
  return compare({ expected, observation }).every(({ doneBy }) => doneBy);
}

function failed(message: string): Convergence {
  return { state: 'failed', message };
}
