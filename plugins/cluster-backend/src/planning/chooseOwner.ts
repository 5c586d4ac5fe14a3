import type { Caller, Finding } from '@slipway/plugin-cluster-common';
import type { Directory } from '../identity/Directory';
import { groupRefSchema } from '../identity/groupRef';
import { error } from '../providers/shared/findings';

/** The owner of a cluster that has none yet: a group of the caller's, or any group for an approver. */
export async function chooseOwner(
  named: string | undefined,
  caller: Caller,
  directory: Pick<Directory, 'groupExists'>,
): Promise<{ owner?: string; findings: Finding[] }> {
  const refuse = (code: string, message: string): { findings: Finding[] } => ({
    findings: [error(code, 'owner', message)],
  });
  const yours =
    caller.groups.length > 0
      ? `Your groups are ${caller.groups.join(', ')}.`
      : 'The catalog has you in no group.';

  if (named === undefined) {
    return caller.groups.length === 1
      ? { owner: caller.groups[0], findings: [] }
      : refuse(
          'owner-needed',
          `Name the group that will own the cluster. ${yours}`,
        );
  }
  const owner = groupRefSchema.safeParse(named).data;
  if (!owner) {
    return refuse(
      'owner-invalid',
      `The owner must be a group, such as group:default/team-a. ${yours}`,
    );
  }
  if (!caller.groups.includes(owner)) {
    if (!caller.approver) {
      return refuse(
        'owner-not-allowed',
        `You are not a member of ${owner}, so you cannot ask in its name. ${yours}`,
      );
    }
    if (!(await directory.groupExists(owner))) {
      return refuse('owner-unknown', `The catalog has no group ${owner}.`);
    }
  }
  return { owner, findings: [] };
}

/** Any group may be offered a cluster, since the hand-over needs its vote. */
export function chooseNextOwner(
  named: string,
  caller: Caller,
  directory: Pick<Directory, 'groupExists'>,
): ReturnType<typeof chooseOwner> {
  return chooseOwner(named, { ...caller, approver: true }, directory);
}
