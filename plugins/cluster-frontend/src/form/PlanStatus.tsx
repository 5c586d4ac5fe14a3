import { Alert, Flex } from '@backstage/ui';
import { type Plan, hasErrors } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { FindingList } from '../plan/FindingList';
import { consequencesOf, refusalIn } from './consequences';
import { Failure } from './Failure';
import type { LivePlan } from './useLivePlan';

function Planned({ plan }: { plan: Plan }): JSX.Element {
  const refusal = refusalIn(plan.findings);
  if (refusal || hasErrors(plan.findings)) {
    return (
      <Alert
        status="danger"
        icon
        title={refusal ?? 'These settings cannot be requested yet.'}
      />
    );
  }
  return (
    <Alert
      status="success"
      icon
      title="The plan has no errors."
      description={consequencesOf(plan)
        .map(({ label, value }) => `${label}: ${value}.`)
        .join(' ')}
    />
  );
}

function Verdict({ livePlan }: { livePlan: LivePlan }): JSX.Element {
  switch (livePlan.state) {
    case 'failed':
      return (
        <Failure
          title="The settings could not be checked"
          error={livePlan.error}
          onRetry={livePlan.planAgain}
        />
      );
    case 'incomplete':
      return (
        <Alert
          icon
          title="Name the cluster, and the target checks these settings as you edit."
        />
      );
    case 'planning':
      return <Alert isPending title="Checking with the target…" />;
    default:
      return <Planned plan={livePlan.plan} />;
  }
}

/** Lists every finding, since some are about fields that have no input or are folded away. */
export function PlanStatus({ livePlan }: { livePlan: LivePlan }): JSX.Element {
  return (
    <Flex direction="column" gap="2">
      <div role="status">
        <Verdict livePlan={livePlan} />
      </div>
      <FindingList findings={livePlan.findings} />
    </Flex>
  );
}
