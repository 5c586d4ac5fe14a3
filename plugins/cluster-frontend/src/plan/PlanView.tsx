import { Flex, Text } from '@backstage/ui';
import type { Plan } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Code } from '../ui/Code';
import { FactList } from '../ui/FactList';
import { FileView } from '../ui/FileView';
import { sizeFacts } from '../ui/format';
import { Part } from '../ui/layout';
import { ChangeList } from './ChangeList';
import { Dependents } from './Dependents';
import { FindingList } from './FindingList';
import { describeReviews } from './planWords';

export function PlanView(props: {
  plan: Plan;
  /** For a page that shows them with their votes. */
  hideReviews?: boolean;
}): JSX.Element {
  const { plan, hideReviews } = props;
  const facts = [...plan.facts, ...sizeFacts(plan.size)];
  return (
    <Flex direction="column" gap="5">
      <ChangeList plan={plan} />
      <FindingList findings={plan.findings} />
      {plan.dependents && (
        <Part title="What depends on it">
          <Dependents entityRefs={plan.dependents} />
        </Part>
      )}
      {facts.length > 0 && (
        <Part
          title={
            plan.intent.operation === 'update'
              ? 'The cluster afterwards'
              : 'The cluster'
          }
        >
          <FactList facts={facts} />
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
      {plan.files.length > 0 && (
        <Part title="Files">
          {plan.files.map(file => (
            <FileView key={file.path} name={file.path} content={file.content} />
          ))}
        </Part>
      )}
      {!hideReviews && (
        <Part title="Who must approve">
          <Text as="p">{describeReviews(plan.reviews)}</Text>
        </Part>
      )}
    </Flex>
  );
}
