import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  Button,
  Flex,
  Text,
} from '@backstage/ui';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import { type JSX, type ReactNode, useState } from 'react';
import styles from '../form.module.css';
import { FindingNote } from './FindingNote';

/** Inputs side by side, as many as fit. */
export function Row({ children }: { children: ReactNode }): JSX.Element {
  return <div className={styles.row}>{children}</div>;
}

interface ItemProps {
  title: string;
  /** Beside the title, such as its size. */
  summary?: string;
  onRemove?: () => void;
  children?: ReactNode;
}

/** One entry of a list, such as a worker pool. */
export function Item({
  title,
  summary,
  onRemove,
  children,
}: ItemProps): JSX.Element {
  return (
    <Flex
      role="group"
      aria-label={title}
      direction="column"
      gap="3"
      className={styles.item}
    >
      <Flex justify="between" align="center">
        <span className={styles.sectionTitle}>
          <Text weight="bold">{title}</Text>
          {summary && <Text color="secondary">{summary}</Text>}
        </span>
        {onRemove && (
          <Button
            variant="tertiary"
            aria-label={`Remove ${title}`}
            onPress={onRemove}
          >
            Remove
          </Button>
        )}
      </Flex>
      {children}
    </Flex>
  );
}

interface SectionProps {
  title: string;
  /** What it holds now, so that few need to open it. */
  summary: string;
  findings?: readonly Finding[];
  children: ReactNode;
}

/** Folded away until someone opens it. */
export function Section({
  title,
  summary,
  findings = [],
  children,
}: SectionProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const failing = hasErrors(findings);
  return (
    <Accordion
      className={styles.section}
      isExpanded={open}
      onExpandedChange={setOpen}
    >
      <AccordionTrigger>
        <span className={styles.sectionTitle}>
          <Text weight="bold">{title}</Text>
          <Text color="secondary">{summary}</Text>
          {findings.some(({ severity }) => severity !== 'info') && (
            <FindingNote
              severity={failing ? 'error' : 'warning'}
              message={failing ? 'Has errors' : 'Has warnings'}
            />
          )}
        </span>
      </AccordionTrigger>
      <AccordionPanel>
        {open && (
          <Flex direction="column" gap="4" pt="3">
            {children}
          </Flex>
        )}
      </AccordionPanel>
    </Accordion>
  );
}
