import { Card, CardBody, Container, Flex, Text } from '@backstage/ui';
import type { RemixiconComponentType } from '@remixicon/react';
import { type JSX, type ReactNode, useId } from 'react';
import styles from './layout.module.css';

export function PageBody(props: { children: ReactNode }): JSX.Element {
  return (
    <main className={styles.page}>
      <Container>
        <div className={styles.stack}>{props.children}</div>
      </Container>
    </main>
  );
}

export function PageTitle(props: {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
}): JSX.Element {
  return (
    <div className={styles.spread}>
      <Flex direction="column" gap="1">
        <Text
          as="h2"
          variant="title-small"
          weight="bold"
          className={styles.title}
        >
          {props.title}
        </Text>
        {props.subtitle && (
          <Text as="div" color="secondary">
            {props.subtitle}
          </Text>
        )}
      </Flex>
      {props.actions}
    </div>
  );
}

export function Panel(props: { children: ReactNode }): JSX.Element {
  return (
    <Card className={styles.panel}>
      <CardBody className={styles.panelBody}>{props.children}</CardBody>
    </Card>
  );
}

export function Section(props: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): JSX.Element {
  const id = useId();
  return (
    <Panel>
      <section className={styles.stack} aria-labelledby={id}>
        <div className={styles.spread}>
          <Text as="h3" id={id} variant="body-large" weight="bold">
            {props.title}
          </Text>
          {props.aside}
        </div>
        {props.children}
      </section>
    </Panel>
  );
}

/** A titled piece of a section. */
export function Part(props: {
  title: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <Flex direction="column" gap="2">
      <Text as="h4" weight="bold">
        {props.title}
      </Text>
      {props.children}
    </Flex>
  );
}

/** Side by side where there is room; else `side` follows. */
export function Columns(props: {
  main: ReactNode;
  side: ReactNode;
}): JSX.Element {
  return (
    <div className={styles.columns}>
      <div className={styles.stack}>{props.main}</div>
      <div className={styles.stack}>{props.side}</div>
    </div>
  );
}

/** A row of small things that wraps. */
export function Inline(props: { children: ReactNode }): JSX.Element {
  return <span className={styles.inline}>{props.children}</span>;
}

/** A short second line. */
export function Hint(props: { children: ReactNode }): JSX.Element {
  return (
    <Text as="div" variant="body-small" color="secondary">
      {props.children}
    </Text>
  );
}

export function EmptyState(props: {
  icon: RemixiconComponentType;
  title: string;
  description: string;
  action?: ReactNode;
}): JSX.Element {
  return (
    <div className={styles.empty}>
      <props.icon aria-hidden size={32} color="var(--bui-fg-secondary)" />
      <Text as="h2" variant="body-large" weight="bold">
        {props.title}
      </Text>
      <Text as="p" color="secondary">
        {props.description}
      </Text>
      {props.action}
    </div>
  );
}
