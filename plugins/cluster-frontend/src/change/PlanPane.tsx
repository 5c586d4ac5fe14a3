import { Alert, Flex, Text } from '@backstage/ui';
import { type JSX, useId } from 'react';
import { Failure } from '../form/Failure';
import { OwnerBudget } from '../form/OwnerBudget';
import { type LivePlan, planToShow } from '../form/useLivePlan';
import { FindingList } from '../plan/FindingList';
import { PlanView } from '../plan/PlanView';
import styles from './change.module.css';
import type { RequestSubject } from './types';

export function changesNothing({ findings }: LivePlan): boolean {
  return findings.some(({ code }) => code === 'no-change');
}

interface PlanPaneProps {
  cluster: RequestSubject;
  livePlan: LivePlan;
  /** Why there is nothing to plan, if not for want of an edit. */
  incomplete?: string;
}

function Content({
  cluster,
  livePlan,
  incomplete,
}: PlanPaneProps): JSX.Element {
  if (incomplete) {
    return <Alert status="warning" icon title={incomplete} />;
  }
  if (livePlan.state === 'incomplete' || changesNothing(livePlan)) {
    return (
      <>
        <Alert
          icon
          title="Nothing changes"
          description="These are the cluster's values today, so there is nothing to request."
        />
        {cluster.owner && (
          <OwnerBudget owner={cluster.owner} target={cluster.target} />
        )}
      </>
    );
  }
  if (livePlan.state === 'failed') {
    return (
      <>
        <Failure
          title="The plan could not be made"
          error={livePlan.error}
          onRetry={livePlan.planAgain}
        />
        <FindingList findings={livePlan.findings} />
      </>
    );
  }
  const plan = planToShow(livePlan);
  return plan ? (
    <div data-outdated={livePlan.state === 'planning'}>
      <PlanView plan={plan} />
    </div>
  ) : (
    <Alert isPending title="Planning against the target…" />
  );
}

export function PlanPane(props: PlanPaneProps): JSX.Element {
  const id = useId();
  return (
    <section
      className={styles.plan}
      aria-labelledby={id}
      aria-busy={props.livePlan.state === 'planning'}
    >
      <Flex direction="column" gap="3">
        <Text as="h3" id={id} variant="body-large" weight="bold">
          What will happen
        </Text>
        <Content {...props} />
      </Flex>
    </section>
  );
}
