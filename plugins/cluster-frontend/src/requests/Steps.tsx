import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  Flex,
  Text,
} from '@backstage/ui';
import type { LogLine, RequestStep } from '@slipway/plugin-cluster-common';
import { DateTime } from 'luxon';
import { type JSX, useState } from 'react';
import { CodeBlock } from '../ui/Code';
import { Hint, Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { stepWords } from './requestWords';

const levelMarks = { info: '', warn: 'Warning: ', error: 'Error: ' };

function formatLine({ at, level, message }: LogLine): string {
  return `${DateTime.fromISO(at).toFormat('HH:mm:ss')} ${levelMarks[level]}${message}`;
}

function Step({ step }: { step: RequestStep }): JSX.Element {
  // The log that matters is open, until the reader decides otherwise.
  const [chosen, setChosen] = useState<boolean>();
  const expanded =
    chosen ?? (step.state === 'running' || step.state === 'failed');
  return (
    <Accordion isExpanded={expanded} onExpandedChange={setChosen}>
      <AccordionTrigger level={4}>
        <Inline>
          <StatusLabel word={stepWords[step.state]} />
          {step.title}
        </Inline>
      </AccordionTrigger>
      <AccordionPanel>
        {step.log.length === 0 ? (
          <Hint>
            {step.state === 'skipped'
              ? 'This plan does not need this step.'
              : 'This step has logged nothing.'}
          </Hint>
        ) : (
          <CodeBlock label={`Log of ${step.title}`} wrap>
            {step.log.map(formatLine).join('\n')}
          </CodeBlock>
        )}
      </AccordionPanel>
    </Accordion>
  );
}

export function Steps({ steps }: { steps: RequestStep[] }): JSX.Element {
  if (steps.every(step => step.state === 'skipped')) {
    return (
      <Text color="secondary">None. Only Slipway's own records change.</Text>
    );
  }
  return (
    <Flex direction="column" gap="2">
      {steps.map(step => (
        <Step key={step.id} step={step} />
      ))}
    </Flex>
  );
}
