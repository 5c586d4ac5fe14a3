import { Flex } from '@backstage/ui';
import type { Plan } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { FactList } from '../ui/FactList';
import { Part } from '../ui/layout';
import { PlanEffects, PlanFiles } from './planParts';
import { planFacts } from './planWords';
import { RuleList } from './RuleList';
import { WhoApproves } from './WhoApproves';

/** A plan as its author sees it before submitting. */
export function PlanView({ plan }: { plan: Plan }): JSX.Element {
  const { title, facts } = planFacts(plan);
  // A plan that ended at its first errors never reached the policy.
  const judged = plan.policy.outcome !== 'review' || plan.reviews.length > 0;
  return (
    <Flex direction="column" gap="5">
      <PlanEffects plan={plan} budgets={plan.budgets} />
      {judged && (
        <Part title="Who must approve">
          <WhoApproves plan={plan} />
          <RuleList policy={plan.policy} />
        </Part>
      )}
      {facts.length > 0 && (
        <Part title={title}>
          <FactList facts={facts} />
        </Part>
      )}
      <PlanFiles plan={plan} />
    </Flex>
  );
}
