import { Button, Flex, TextAreaField } from '@backstage/ui';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetOptions } from '@slipway/plugin-cluster-common/internal';
import { type JSX, useState } from 'react';
import styles from '../../form.module.css';
import { Annotated } from '../../inputs/Annotated';
import type { EditorProps } from '../../spec/editor';
import { listAt, withValues } from '../../spec/paths';
import { hostNames } from '../hiera';
import { readHostList } from '../hostList';

/** Adds hosts that are typed or pasted. */
export function HostListInput(
  props: EditorProps & { hint: string; example: string },
): JSX.Element {
  const { spec, onChange } = props;
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<string>();
  const add = (): void => {
    const list = readHostList(text, hostNames(spec));
    setProblem(list.problem);
    if (!list.hosts) return;
    onChange(
      withValues(spec, { hosts: [...listAt(spec, 'hosts'), ...list.hosts] }),
    );
    setText('');
  };
  const findings: Finding[] = problem
    ? [{ severity: 'error', code: 'host-list', path: '', message: problem }]
    : props.findings.filter(({ path }) => path === 'hosts');
  return (
    <Flex direction="column" gap="2">
      <Annotated hint={props.hint} findings={findings}>
        {aria => (
          <TextAreaField
            {...aria}
            label="Hosts to add"
            placeholder={props.example}
            className={styles.code}
            rows={3}
            spellCheck="false"
            value={text}
            onChange={typed => {
              setText(typed);
              setProblem(undefined);
            }}
          />
        )}
      </Annotated>
      <div>
        <Button variant="secondary" isDisabled={!text.trim()} onPress={add}>
          Add these hosts
        </Button>
      </div>
    </Flex>
  );
}

export function allowedHostsHint(offer: PuppetOptions | undefined): string {
  return offer ? `The target allows ${offer.allowedHosts.join(', ')}.` : '';
}
