import {
  type AuditEntry,
  type Fact,
  type PolicyDecision,
  policyDecisionSchema,
  reportRowSchema,
} from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { describeApprovers, describeGroups } from './auditWords';

const decisionSchema = policyDecisionSchema.pick({
  outcome: true,
  rules: true,
});

// Each event has its own details, and all of them also show as they were recorded.
const detailsSchema = z.object({
  digest: z.string().optional().catch(undefined),
  policy: decisionSchema.optional().catch(undefined),
  groups: z.array(z.string()).optional().catch(undefined),
  approvers: reportRowSchema.shape.approvers.optional().catch(undefined),
  reason: z.string().optional().catch(undefined),
});

const outcomes: Record<PolicyDecision['outcome'], string> = {
  denied: 'Denied',
  automatic: 'Approved automatically',
  review: 'Needs review',
};

function describeRules({ rules }: z.infer<typeof decisionSchema>): string {
  return (
    rules.map(({ name, effect }) => `${name} (${effect})`).join(', ') || 'None'
  );
}

/** Those of an entry's details that an auditor asks for first, in words. */
export function entryFacts({ details = {} }: AuditEntry): Fact[] {
  const { digest, policy, groups, approvers, reason } =
    detailsSchema.parse(details);
  return Object.entries({
    Reason: reason,
    'Policy decision': policy && outcomes[policy.outcome],
    'Rules that matched': policy && describeRules(policy),
    'Groups at the time': groups && describeGroups(groups),
    'Approvers, and their groups at the time':
      approvers && describeApprovers(approvers),
    'Plan digest': digest,
  }).flatMap(([label, value]) => (value ? [{ label, value }] : []));
}
