import { Flex, Text } from '@backstage/ui';
import { type Plan, disruptionSchema } from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import type { JSX, ReactNode } from 'react';
import { Code } from '../ui/Code';
import { FactList } from '../ui/FactList';
import { FileView } from '../ui/FileView';
import { sizeFacts } from '../ui/format';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { FindingList } from './FindingList';
import { changeWord, describeReviews } from './planWords';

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
  const changes = sortBy(
    plan.changes,
    change => -disruptionSchema.options.indexOf(change.disruption),
  );
  const facts = [...plan.facts, ...sizeFacts(plan.size)];
  return (
    <Flex direction="column" gap="5">
      {changes.length > 0 && (
        <Rows label="Changes">
          {changes.map((change, index) => (
            <RowItem
              key={index}
              lead={<StatusLabel word={changeWord(change)} />}
            >
              <Text weight="bold">{change.description}</Text>
              {change.path && <Code>{change.path}</Code>}
            </RowItem>
          ))}
        </Rows>
      )}
      <FindingList findings={plan.findings} />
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
