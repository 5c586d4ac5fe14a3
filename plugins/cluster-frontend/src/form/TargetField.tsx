import { Alert, Flex } from '@backstage/ui';
import type { Target } from '@slipway/plugin-cluster-common';
import { type JSX, useEffect } from 'react';
import { useTargets } from '../api/queries';
import { declarationOf } from '../targets/providers';
import { Failure } from './Failure';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import type { Choice } from './inputs/choices';
import { ChoiceInput } from './inputs/ChoiceInput';

function choiceOf(target: Target): Choice {
  const marks = [
    target.sandbox && 'sandbox',
    target.readOnly && 'read-only',
    !target.observed && 'unreachable',
  ].filter(Boolean);
  return {
    id: target.name,
    label: [target.title, ...marks].join(' · '),
    description: target.title === target.name ? undefined : target.name,
  };
}

function hintFor(target: Target | undefined): string {
  if (target?.readOnly) {
    return 'This target is read-only: you can see a plan, but not request it.';
  }
  return target?.sandbox
    ? 'A stand-in for trying things out. It makes no real clusters.'
    : 'Where the cluster is made.';
}

export function TargetField(): JSX.Element {
  const { provider, values, setValues, livePlan } = useClusterForm();
  const { data, error, refetch } = useTargets();
  const targets = data?.filter(target => target.provider === provider);

  const only = targets?.length === 1 ? targets[0].name : undefined;
  useEffect(() => {
    if (only && !values.target) setValues({ target: only });
  }, [only, values.target, setValues]);

  return (
    <Flex direction="column" gap="2">
      <ChoiceInput
        label="Target"
        hint={hintFor(targets?.find(({ name }) => name === values.target))}
        choices={targets?.map(choiceOf)}
        value={values.target}
        onChange={target => setValues({ target })}
        findings={findingsAt(livePlan.findings, 'target')}
      />
      {error && (
        <Failure
          title="The targets could not be listed"
          error={error}
          onRetry={refetch}
        />
      )}
      {targets?.length === 0 && (
        <Alert
          status="warning"
          icon
          title={`There is no ${declarationOf(provider)?.title ?? provider} target yet`}
          description="The platform team adds one under cluster.targets in the portal's config."
        />
      )}
    </Flex>
  );
}
