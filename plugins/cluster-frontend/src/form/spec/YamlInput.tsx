import { Alert, Button, Flex, TextAreaField } from '@backstage/ui';
import { type JSX, useId } from 'react';
import styles from '../form.module.css';
import type { YamlDraft } from './useYamlDraft';

export function YamlInput(props: {
  draft: YamlDraft;
  description: string;
}): JSX.Element {
  const { text, problem, edit, discard } = props.draft;
  const problemId = useId();
  return (
    <Flex direction="column" gap="2">
      <TextAreaField
        label="Spec as YAML"
        description={props.description}
        className={styles.code}
        rows={24}
        spellCheck="false"
        value={text}
        onChange={edit}
        // The browser then holds the page back, so that no edit is left behind unseen.
        validationBehavior="native"
        isInvalid={Boolean(problem)}
        aria-describedby={problemId}
      />
      {problem && (
        <Alert
          id={problemId}
          role="alert"
          status="danger"
          icon
          title={problem}
          customActions={
            <Button variant="secondary" onPress={discard}>
              Go back to the last readable version
            </Button>
          }
        />
      )}
    </Flex>
  );
}
