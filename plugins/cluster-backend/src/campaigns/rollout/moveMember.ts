import { systemActor } from '../../audit/entry';
import type { Transaction } from '../../database/Database';
import { formatClusterRef } from '../../inventory/clusterRow';
import { type MemberRow, updateMember } from '../memberStore';

/** For a locked campaign. Resolves to false if the member has moved on since it was read. */
export async function moveMember(
  tx: Transaction,
  member: MemberRow,
  change: Partial<MemberRow> & Pick<MemberRow, 'state'>,
): Promise<boolean> {
  if (!(await updateMember(tx.db, member, { ...change, intent: null }))) {
    return false;
  }
  const { state, message } = change;
  if (state === 'skipped' || state === 'failed') {
    tx.audit({
      actor: systemActor,
      event: `campaign.member.${state}`,
      message: `${state === 'skipped' ? 'Skipped by' : 'Failed in'} its campaign. ${message}`,
      campaignId: member.campaign_id,
      requestId: member.request_id ?? undefined,
      cluster: formatClusterRef(member),
      owner: member.owner!,
      provider: member.provider!,
      environment: member.environment!,
    });
  }
  tx.announce('campaigns');
  return true;
}
