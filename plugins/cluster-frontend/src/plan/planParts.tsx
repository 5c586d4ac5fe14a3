import { Text } from '@backstage/ui';
import type { BudgetLine, Plan } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Code } from '../ui/Code';
import { FileView } from '../ui/FileView';
import { Part } from '../ui/layout';
import { BudgetList } from './BudgetList';
import { ChangeList } from './ChangeList';
import { CostView } from './CostView';
import { Dependents } from './Dependents';
import { FindingList } from './FindingList';
import { ResourceTables } from './ResourceTables';

/** What a plan changes, endangers and costs. */
export function PlanEffects(props: {
  plan: Plan;
  budgets: BudgetLine[];
}): JSX.Element {
  const { plan, budgets } = props;
  return (
    <>
      <ChangeList changes={plan.changes} operation={plan.intent.operation} />
      <FindingList findings={plan.findings} />
      {plan.dependents && (
        <Part title="What depends on it">
          <Dependents entityRefs={plan.dependents} />
        </Part>
      )}
      {plan.unmodelled.length > 0 && (
        <Part title="Passed on as written">
          <Text as="p" color="secondary">
            Slipway has no rules of its own for these fields.
          </Text>
          <Code>{plan.unmodelled.join(', ')}</Code>
        </Part>
      )}
      <Part title="Cost">
        <CostView cost={plan.cost} />
      </Part>
      {budgets.length > 0 && (
        <Part title="Budget">
          <BudgetList lines={budgets} planned />
        </Part>
      )}
      <ResourceTables plan={plan} />
    </>
  );
}

export function PlanFiles({ plan }: { plan: Plan }): JSX.Element | null {
  return plan.files.length === 0 ? null : (
    <Part title="Files">
      {plan.files.map(file => (
        <FileView key={file.path} name={file.path} content={file.content} />
      ))}
    </Part>
  );
}
