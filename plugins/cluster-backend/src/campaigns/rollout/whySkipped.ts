import type { Phase, Plan } from '@slipway/plugin-cluster-common';
import { describeObstacles } from '../../requests/assertFileable';
import { unmetReviews } from '../../requests/reviews';
import type { StoredCampaign } from '../campaignStore';
import type { MemberRow } from '../memberStore';

const busyPhases: (Phase | undefined)[] = ['creating', 'updating', 'deleting'];

export const hadOpenRequest = 'It was busy with another request.';

/** Holds today's plan against what was approved. Nothing, if the approval covers it. */
export function whySkipped(
  { change, votes }: StoredCampaign,
  member: MemberRow,
  { plan, phase }: { plan: Plan; phase?: Phase },
): string | undefined {
  const codes = plan.findings.map(({ code }) => code);
  if (codes.includes('request-open')) {
    return hadOpenRequest;
  }
  if (change.kind !== 'adopt' && busyPhases.includes(phase)) {
    return `It was busy: its target showed it as ${phase}.`;
  }
  if (codes.includes('no-change')) {
    return 'It has got the change in another way since it was planned.';
  }
  const obstacles = describeObstacles(plan);
  if (obstacles) {
    return `Its plan no longer holds.\n${obstacles}`;
  }
  if (plan.digest !== member.digest) {
    return 'It has changed since it was planned, so this would do something other than what was approved.';
  }
  return unmetReviews(plan.reviews, votes).length > 0
    ? 'It now needs votes that the campaign does not have.'
    : undefined;
}
