import { Flex, Text } from '@backstage/ui';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import { type JSX, type ReactNode, useId } from 'react';
import { FindingNote } from './FindingNote';

/** What every input takes. */
export interface InputProps<Value> {
  label: string;
  hint?: string;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
  findings: readonly Finding[];
}

interface AnnotatedProps {
  hint?: string;
  findings: readonly Finding[];
  children(props: {
    'aria-describedby': string;
    isInvalid: boolean;
    validationBehavior: 'aria';
  }): ReactNode;
}

/** An input with its hint and findings below it, where they leave a row of inputs aligned. */
export function Annotated({
  hint,
  findings,
  children,
}: AnnotatedProps): JSX.Element {
  const id = useId();
  return (
    <Flex direction="column" gap="1">
      {children({
        'aria-describedby': id,
        isInvalid: hasErrors(findings),
        validationBehavior: 'aria',
      })}
      <Flex id={id} direction="column" gap="1">
        {hint && (
          <Text variant="body-small" color="secondary">
            {hint}
          </Text>
        )}
        {findings.map((finding, index) => (
          <FindingNote key={index} {...finding} />
        ))}
      </Flex>
    </Flex>
  );
}
