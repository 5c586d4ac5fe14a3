import { Flex, Text } from '@backstage/ui';
import type { Plan } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { Code } from '../ui/Code';
import { FactList } from '../ui/FactList';
import { FileView } from '../ui/FileView';
import { sizeFacts } from '../ui/format';
import { ChangeList } from './ChangeList';
import { Dependents } from './Dependents';
import { FindingList } from './FindingList';
import { describeReviews } from './planWords';

function Part(props: { title: string; children: ReactNode }): JSX.Element {
  return (
    <Flex direction="column" gap="2">
      <Text as="h4" weight="bold">
        {props.title}
      </Text>
      {props.children}
    </Flex>
  );
}

export function PlanView({ plan }: { plan: Plan }): JSX.Element {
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
      {facts.length > 0 && <FactList facts={facts} />}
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
      <Part title="Who must approve">
        <Text as="p">{describeReviews(plan.reviews)}</Text>
      </Part>
    </Flex>
  );
}
