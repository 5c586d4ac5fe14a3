import type { JsonObject } from '@backstage/types';
import { Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import styles from '../form.module.css';
import { type YamlDraft, useYamlDraft } from './useYamlDraft';
import { YamlInput } from './YamlInput';

interface SpecViewsProps {
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  /** The friendly inputs. */
  children: ReactNode;
  /** About the spec, so it is hidden while the text is ahead of it. */
  footer: ReactNode;
}

/** For a form that must itself know when the text cannot be read. */
export function SpecTabs(props: {
  draft: YamlDraft;
  children: ReactNode;
}): JSX.Element {
  const { draft, children } = props;
  return (
    <Tabs disabledKeys={draft.problem ? ['settings'] : []}>
      <TabList aria-label="Views of the cluster's settings">
        <Tab id="settings">Settings</Tab>
        <Tab id="yaml">YAML</Tab>
      </TabList>
      <TabPanel id="settings" className={styles.view}>
        {children}
      </TabPanel>
      <TabPanel id="yaml" className={styles.view}>
        <YamlInput
          draft={draft}
          description="Every field, also those without an input. The name and the target come from the answers above."
        />
      </TabPanel>
    </Tabs>
  );
}

/** Two views of one spec: its inputs, and its YAML. */
export function SpecViews({
  spec,
  onChange,
  children,
  footer,
}: SpecViewsProps): JSX.Element {
  const draft = useYamlDraft(spec, onChange);
  return (
    <>
      <SpecTabs draft={draft}>{children}</SpecTabs>
      {!draft.problem && footer}
    </>
  );
}
