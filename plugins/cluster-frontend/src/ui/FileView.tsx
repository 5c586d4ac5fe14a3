import { CopyTextButton } from '@backstage/core-components';
import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  Text,
} from '@backstage/ui';
import type { JSX } from 'react';
import { CodeBlock } from './Code';
import styles from './FileView.module.css';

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
        <div className={styles.file}>
          <CodeBlock label={name}>{content}</CodeBlock>
          <div className={styles.copy}>
            <CopyTextButton text={content} aria-label={`Copy ${name}`} />
          </div>
        </div>
      </AccordionPanel>
    </Accordion>
  );
}
