import { Button, Flex, TextAreaField } from '@backstage/ui';
import type { JSX } from 'react';
import styles from '../form.module.css';
import { FileButton } from '../inputs/FileButton';

interface ImportInputsProps {
  /** What the provider calls its document: "Shoot". */
  noun: string;
  description: string;
  text: string;
  onChange(text: string): void;
  /** Whether several files can be chosen at once. */
  multiple?: boolean;
  isPending: boolean;
  /** Gets the text, or at least one file. */
  onImport(sources: (string | File)[]): void;
}

/** A box to paste a document into, and a button to upload it. */
export function ImportInputs(props: ImportInputsProps): JSX.Element {
  const { noun, text, multiple, onImport } = props;
  return (
    <>
      <TextAreaField
        label={`Paste a ${noun}`}
        description={props.description}
        className={styles.code}
        rows={8}
        spellCheck="false"
        value={text}
        onChange={props.onChange}
      />
      <Flex gap="2">
        <Button
          variant="secondary"
          isDisabled={!text.trim()}
          isPending={props.isPending}
          onPress={() => onImport([text])}
        >
          Import this text
        </Button>
        <FileButton
          label="File to import"
          multiple={multiple}
          onChoose={onImport}
        >
          {multiple ? 'Upload files' : 'Upload a file'}
        </FileButton>
      </Flex>
    </>
  );
}
