import {
  RiAlarmWarningLine,
  RiFlashlightLine,
  RiGitBranchLine,
  RiUserFollowLine,
} from '@remixicon/react';
import type { ChangeKind, ReportRow } from '@slipway/plugin-cluster-common';
import { actorName, shortName } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

export const kindWords: Record<ChangeKind, StatusWord> = {
  approved: { label: 'Approved', tone: 'good', icon: RiUserFollowLine },
  automatic: { label: 'Automatic', tone: 'busy', icon: RiFlashlightLine },
  emergency: { label: 'Emergency', tone: 'bad', icon: RiAlarmWarningLine },
  outside: { label: 'Outside Slipway', tone: 'warning', icon: RiGitBranchLine },
};

/** By an event, or the part before its dot. */
export const eventNames = new Map([
  ['request', 'Requests'],
  ['request.approved', 'Approvals'],
  ['campaign', 'Campaigns'],
  ['vote', 'Votes'],
  ['comment', 'Comments'],
  ['emergency', 'Reviews of emergencies'],
  ['step', 'Steps'],
  ['follow-up', 'Follow-up templates'],
  ['refusal', 'Refusals'],
  ['cluster', 'Cluster events'],
  ['cluster.accessed', 'Credentials handed out'],
  ['policy', 'Changes of policy'],
  ['target', 'Target events'],
  ['audit', 'Exports of this log'],
]);

export function describeGroups(groups: string[]): string {
  return groups.map(shortName).join(', ') || 'no group';
}

export function describeApprovers(approvers: ReportRow['approvers']): string {
  return approvers
    .map(({ user, groups }) => `${actorName(user)} (${describeGroups(groups)})`)
    .join(', ');
}

/** Who or what allowed a change, a line each. */
export function describeGrounds(row: ReportRow): string[] {
  const { kind, approvers, rules, reviewedBy } = row;
  const review = reviewedBy
    ? `Reviewed by ${actorName(reviewedBy)}`
    : 'No second review yet';
  return [
    approvers.length > 0 && `By ${describeApprovers(approvers)}`,
    kind === 'emergency' && review,
    rules.length > 0 &&
      `${rules.length === 1 ? 'Rule' : 'Rules'}: ${rules.join(', ')}`,
  ].filter(line => line !== false);
}
