import { CopyTextButton } from '@backstage/core-components';
import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  Button,
  Text,
} from '@backstage/ui';
import { RiDownloadLine } from '@remixicon/react';
import type { JSX } from 'react';
import { CodeBlock } from './Code';
import styles from './FileView.module.css';
import { saveFile } from './saveFile';

export function CopyableCode(props: {
  label: string;
  content: string;
}): JSX.Element {
  const { label, content } = props;
  return (
    <div className={styles.file}>
      <CodeBlock label={label} wrap>
        {content}
      </CodeBlock>
      <div className={styles.copy}>
        <CopyTextButton text={content} aria-label={`Copy ${label}`} />
      </div>
    </div>
  );
}

export function FileView(props: {
  name: string;
  content: string;
}): JSX.Element {
  const { name, content } = props;
  return (
    <Accordion>
      <AccordionTrigger level={4}>
        <Text weight="bold">{name}</Text>
      </AccordionTrigger>
      <AccordionPanel>
        <CopyableCode label={name} content={content} />
        <Button
          variant="tertiary"
          className={styles.download}
          iconStart={<RiDownloadLine aria-hidden />}
          onPress={() => saveFile(name, content)}
        >
          Download {name}
        </Button>
      </AccordionPanel>
    </Accordion>
  );
}
