import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { Alert, Flex, Text } from '@backstage/ui';
import { type Plan, hasErrors } from '@slipway/plugin-cluster-common';
import isEqual from 'lodash/isEqual';
import { type JSX, useEffect } from 'react';
import { useTarget } from '../api/queries';
import { FindingList } from '../plan/FindingList';
import { PlanView } from '../plan/PlanView';
import { sizeFacts } from '../ui/format';
import { consequencesOf } from './consequences';
import { Failure } from './Failure';
import { useClusterForm } from './FormContext';

/** The plan on the screen. Empty unless it can be requested. */
type SeenPlan = {
  digest?: string;
  /** For the scaffolder's review page, which can show only parameters. */
  summary?: string[];
};

function seen(plan: Plan): SeenPlan {
  const { digest, facts, size } = plan;
  return {
    digest,
    summary: [...facts, ...sizeFacts(size), ...consequencesOf(plan)].map(
      ({ label, value }) => `${label}: ${value}`,
    ),
  };
}

export function PlanField({
  formData,
  onChange,
}: FieldExtensionComponentProps<SeenPlan>): JSX.Element {
  const { values, livePlan } = useClusterForm();
  const readOnly = useTarget(values.target)?.readOnly;

  useEffect(() => {
    const requestable =
      livePlan.state === 'planned' &&
      !hasErrors(livePlan.findings) &&
      !readOnly;
    const value = requestable ? seen(livePlan.plan) : {};
    if (!isEqual(value, formData)) onChange(value);
  }, [livePlan, readOnly, formData, onChange]);

  return (
    <Flex direction="column" gap="4">
      <Text as="h3" variant="body-large" weight="bold">
        What will happen
      </Text>
      {readOnly && (
        <Alert
          status="warning"
          icon
          title="This target is read-only"
          description="You can see the plan, but not request it."
        />
      )}
      {livePlan.state === 'incomplete' && (
        <Alert
          status="warning"
          icon
          title="Go back and give the cluster a target, a name and its settings."
        />
      )}
      {livePlan.state === 'planning' && (
        <Alert role="status" isPending title="Planning against the target…" />
      )}
      {livePlan.state === 'failed' && (
        <>
          <Failure
            title="The plan could not be made"
            error={livePlan.error}
            onRetry={livePlan.planAgain}
          />
          <FindingList findings={livePlan.findings} />
        </>
      )}
      {livePlan.state === 'planned' && <PlanView plan={livePlan.plan} />}
    </Flex>
  );
}
