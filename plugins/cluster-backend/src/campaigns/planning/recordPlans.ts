import type { Plan } from '@slipway/plugin-cluster-common';
import type { Transaction } from '../../database/Database';
import { describeObstacles } from '../../requests/assertFileable';
import { type StoredCampaign, updateCampaign } from '../campaignStore';
import { type MemberRow, updateMember } from '../memberStore';
import { withPlan } from './appraisal';
import { groupOf } from './groupOf';
import { saveGroup } from './planningStore';

export interface Planned {
  member: MemberRow;
  /** Or why there is none. */
  plan: Plan | string;
}

function whyLeftOut(
  plan: Plan,
): Pick<MemberRow, 'state' | 'message'> | undefined {
  if (plan.findings.some(({ code }) => code === 'no-change')) {
    return { state: 'unchanged', message: 'This changes nothing for it.' };
  }
  // What counts is whether it is busy when its wave begins.
  const findings = plan.findings.filter(({ code }) => code !== 'request-open');
  const message = describeObstacles({ findings });
  return message ? { state: 'excluded', message } : undefined;
}

/** Stores one batch for a locked campaign. Of a plan it keeps what gives the same plan again, and its digest. */
export async function recordPlans(
  tx: Transaction,
  campaign: StoredCampaign,
  batch: Planned[],
): Promise<void> {
  let { appraisal } = campaign;
  const saved = new Set<string>();
  for (const { member, plan } of batch) {
    if (typeof plan === 'string') {
      const excluded = { state: 'excluded', message: plan } as const;
      await updateMember(tx.db, member, { ...excluded, intent: null });
      continue;
    }
    const leftOut = whyLeftOut(plan);
    if (leftOut) {
      await updateMember(tx.db, member, { ...leftOut, intent: null });
      continue;
    }
    const group = groupOf(plan);
    await updateMember(tx.db, member, {
      state: 'waiting',
      provider: plan.provider,
      owner: plan.owner,
      environment: plan.policy.environment,
      intent: JSON.stringify(plan.intent),
      digest: plan.digest,
      group_id: group.id,
    });
    if (!saved.has(group.id)) {
      await saveGroup(tx.db, member, group);
      saved.add(group.id);
    }
    appraisal = withPlan(appraisal, plan);
  }
  await updateCampaign(tx.db, campaign.id, { appraisal });
  tx.announce('campaigns');
}
