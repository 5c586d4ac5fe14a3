import { Flex, Radio, RadioGroup, TextAreaField } from '@backstage/ui';
import { findingsOf } from '@slipway/plugin-cluster-common';
import difference from 'lodash/difference';
import { type FormEvent, type JSX, useEffect, useRef, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useCaller } from '../../api/queries';
import { ClusterFilters } from '../../clusters/ClusterFilters';
import { readFilter } from '../../clusters/filterParams';
import { Failure } from '../../form/Failure';
import { findingsAt } from '../../form/findings';
import formStyles from '../../form/form.module.css';
import { FindingNote } from '../../form/inputs/FindingNote';
import { TextInput } from '../../form/inputs/TextInput';
import { FindingList } from '../../plan/FindingList';
import { GuardedButton } from '../../ui/GuardedButton';
import { Inline, Section } from '../../ui/layout';
import { useListParams } from '../../ui/useListParams';
import styles from './CampaignForm.module.css';
import { changeKinds } from './changeKinds';
import { type Draft, readDraft } from './draft';
import { Matches } from './Matches';
import { RolloutInputs } from './RolloutInputs';
import { useCreation } from './useCreation';

/** The filter and the kind of change are in the URL, so that other pages can link to them. */
export function CampaignForm({ initial }: { initial: Draft }): JSX.Element {
  const params = useListParams();
  const filter = readFilter(useSearchParams()[0]);
  const { kind, Inputs, fields } =
    changeKinds.find(other => other.kind === params.get('change')) ??
    changeKinds[0];
  const verdict = useCaller().data?.can.request ?? { allowed: true };
  const creation = useCreation();
  const [draft, setDraft] = useState(initial);
  const [attempts, setAttempts] = useState(0);

  const reading = readDraft(draft, kind, filter);
  const refusal = findingsOf(creation.error);
  const findings = attempts > 0 ? [...reading.findings, ...refusal] : [];
  const placed = findingsAt(findings, 'title', 'filter', 'rollout', ...fields);

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [attempts, creation.error]);

  function forgetRefusal(): void {
    if (creation.isError) creation.reset();
  }
  function onChange(edit: Draft): void {
    forgetRefusal();
    setDraft(last => ({ ...last, ...edit }));
  }
  function setParam(key: string, value: string | undefined): void {
    forgetRefusal();
    params.set(key, value);
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    setAttempts(attempts + 1);
    if (reading.campaign && !creation.isPending) {
      creation.mutate(reading.campaign);
    }
  }

  const editor = { draft, onChange, findings };
  return (
    <Flex direction="column" gap="4" className={formStyles.inputs}>
      {/* Outside the form, where Enter in the search would submit it. */}
      <Section title="Which clusters">
        <ClusterFilters filters={filter} onChange={setParam} />
        <Matches filter={filter} adopting={kind === 'adopt'} />
        {findingsAt(findings, 'filter').map(finding => (
          <FindingNote key={finding.message} {...finding} />
        ))}
      </Section>
      <form ref={form} className={styles.form} noValidate onSubmit={submit}>
        <Section title="What to change">
          <div className={styles.change}>
            <RadioGroup
              aria-label="Kind of change"
              value={kind}
              onChange={chosen => setParam('change', chosen)}
            >
              {changeKinds.map(({ kind: value, label }) => (
                <Radio key={value} value={value}>
                  {label}
                </Radio>
              ))}
            </RadioGroup>
            <Flex direction="column" gap="4">
              <Inputs {...editor} filter={filter} />
            </Flex>
          </div>
        </Section>
        <Section title="How it rolls out">
          <RolloutInputs {...editor} kind={kind} />
        </Section>
        <Section title="What approvers and owners read">
          <TextInput
            label="Title"
            value={draft.title}
            onChange={title => onChange({ title })}
            findings={findingsAt(findings, 'title')}
          />
          <TextAreaField
            label="Reason"
            secondaryLabel="optional"
            rows={2}
            maxLength={2000}
            value={draft.reason ?? ''}
            onChange={reason => onChange({ reason })}
          />
          <FindingList findings={difference(findings, placed)} />
          {creation.error && (
            <Failure title="Nothing was planned" error={creation.error} />
          )}
          <Inline>
            <GuardedButton
              verdict={verdict}
              type="submit"
              isPending={creation.isPending}
            >
              Plan campaign
            </GuardedButton>
            <span role="alert">
              {attempts > 0 && !reading.campaign && (
                <FindingNote
                  severity="error"
                  message="Correct the marked fields first."
                />
              )}
            </span>
          </Inline>
        </Section>
      </form>
    </Flex>
  );
}
