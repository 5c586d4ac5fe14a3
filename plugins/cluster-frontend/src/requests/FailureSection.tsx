import { Alert, Text } from '@backstage/ui';
import type { JSX } from 'react';
import { Code } from '../ui/Code';
import { readable } from '../ui/format';
import { Part, Section } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { ActionButtons, type ActionProps } from './ActionButtons';
import { stepWords } from './requestWords';

/** The cause, what exists so far, and the two ways on. */
export function FailureSection(props: ActionProps): JSX.Element {
  const { message, made, steps } = props.request;
  const finished = steps.filter(step => step.state === 'succeeded');
  return (
    <Section title="What went wrong">
      {message && <Alert status="danger" icon title={readable(message)} />}
      <Part title="What exists so far">
        {made.length === 0 ? (
          <Text as="p" color="secondary">
            Slipway has no record of anything that it made for this cluster.
          </Text>
        ) : (
          <Rows label="Made">
            {made.map(({ kind, id }) => (
              <RowItem key={`${kind}/${id}`} lead={<Text>{kind}</Text>}>
                <Code>{id}</Code>
              </RowItem>
            ))}
          </Rows>
        )}
        {finished.length > 0 && (
          <Rows label="Finished steps">
            {finished.map(({ id, title }) => (
              <RowItem
                key={id}
                lead={<StatusLabel word={stepWords.succeeded} />}
              >
                {title}
              </RowItem>
            ))}
          </Rows>
        )}
      </Part>
      <Part title="Ways on">
        <Text as="p" color="secondary">
          Retry once the cause is mended, and the same plan goes on. Or request
          the deletion of the whole cluster, which needs its own approval.
        </Text>
        <ActionButtons {...props} actions={['retry', 'cleanUp']} />
      </Part>
    </Section>
  );
}
