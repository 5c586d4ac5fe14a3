import type { JsonObject } from '@backstage/types';
import {
  Alert,
  Button,
  Flex,
  Tab,
  TabList,
  TabPanel,
  Tabs,
  TextAreaField,
} from '@backstage/ui';
import isEqual from 'lodash/isEqual';
import { type JSX, type ReactNode, useId, useState } from 'react';
import styles from '../form.module.css';
import { readSpec, writeSpec } from './yaml';

interface SpecViewsProps {
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  /** The friendly inputs. */
  children: ReactNode;
  /** About the spec, so it is hidden while the text is ahead of it. */
  footer: ReactNode;
}

interface Draft {
  text: string;
  problem?: string;
  /** The spec that goes with the text. Once another takes its place, the draft is void. */
  spec: JsonObject;
}

/** Two views of one spec: its inputs, and its YAML. */
export function SpecViews({
  spec,
  onChange,
  children,
  footer,
}: SpecViewsProps): JSX.Element {
  const problemId = useId();
  const [typed, setTyped] = useState<Draft>();
  const draft = isEqual(typed?.spec, spec) ? typed : undefined;

  const edit = (text: string): void => {
    const read = readSpec(text);
    setTyped({ text, problem: read.problem, spec: read.spec ?? spec });
    if (read.spec) onChange(read.spec);
  };

  return (
    <>
      <Tabs disabledKeys={draft?.problem ? ['settings'] : []}>
        <TabList aria-label="Views of the cluster's settings">
          <Tab id="settings">Settings</Tab>
          <Tab id="yaml">YAML</Tab>
        </TabList>
        <TabPanel id="settings" className={styles.view}>
          {children}
        </TabPanel>
        <TabPanel id="yaml" className={styles.view}>
          <Flex direction="column" gap="2">
            <TextAreaField
              label="Spec as YAML"
              description="Every field, also those without an input. The name and the namespace come from the answers above."
              className={styles.code}
              rows={24}
              spellCheck="false"
              value={draft?.text ?? writeSpec(spec)}
              onChange={edit}
              // The browser then holds the page back, so that no edit is left behind unseen.
              validationBehavior="native"
              isInvalid={Boolean(draft?.problem)}
              aria-describedby={problemId}
            />
            {draft?.problem && (
              <Alert
                id={problemId}
                role="alert"
                status="danger"
                icon
                title={draft.problem}
                customActions={
                  <Button
                    variant="secondary"
                    onPress={() => setTyped(undefined)}
                  >
                    Go back to the last readable version
                  </Button>
                }
              />
            )}
          </Flex>
        </TabPanel>
      </Tabs>
      {!draft?.problem && footer}
    </>
  );
}
