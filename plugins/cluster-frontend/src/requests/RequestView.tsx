import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { CampaignLink } from '../campaigns/CampaignLink';
import { PlanEffects, PlanFiles } from '../plan/planParts';
import { planFacts } from '../plan/planWords';
import { FactList } from '../ui/FactList';
import { PageTitle, Section } from '../ui/layout';
import { ActionDialog } from './ActionDialog';
import { CleanUpDialog } from './CleanUpDialog';
import { Comments } from './Comments';
import { ConfirmSection } from './ConfirmSection';
import { Decision } from './Decision';
import { EmergencySection } from './EmergencySection';
import { FailureSection } from './FailureSection';
import type { ActionId } from './requestActions';
import { RequestedBy } from './RequestedBy';
import { RequestStatus } from './RequestStatus';
import { requestTitle } from './requestTitle';
import styles from './Review.module.css';
import { Steps } from './Steps';
import { Timeline } from './Timeline';

const decisions: ActionId[] = ['approve', 'reject', 'reviewEmergency'];

export function RequestView(props: { request: ClusterRequest }): JSX.Element {
  const { request } = props;
  const { plan, campaignId, state, confirmation } = request;
  // Held here, so that a dialog outlives its button when somebody else decides first.
  const [chosen, onChoose] = useState<ActionId>();
  const [decided, setDecided] = useState(false);
  const close = (): void => onChoose(undefined);
  const actions = { request, onChoose };
  const { title, facts } = planFacts(plan);
  return (
    <>
      <PageTitle
        title={requestTitle(request)}
        subtitle={
          <>
            <RequestedBy {...request} />
            {campaignId && (
              <>
                , as part of{' '}
                <CampaignLink id={campaignId}>a campaign</CampaignLink>
              </>
            )}
          </>
        }
      />
      <RequestStatus request={request} />
      {confirmation && (
        <ConfirmSection
          key={confirmation.stepId}
          request={request}
          confirmation={confirmation}
        />
      )}
      <EmergencySection {...actions} />
      {state === 'failed' && <FailureSection {...actions} />}
      <div className={styles.review}>
        <Section title={state === 'pending' ? 'What will change' : 'The plan'}>
          <PlanEffects plan={plan} budgets={request.budgets} />
          <PlanFiles plan={plan} />
        </Section>
        <div className={styles.side}>
          <Decision {...actions} decided={decided} />
          <Comments request={request} />
          <Section title="Steps">
            <Steps steps={request.steps} />
          </Section>
          <Section title="Timeline">
            <Timeline entries={request.timeline} />
          </Section>
        </div>
        {facts.length > 0 && (
          <Section title={title}>
            <FactList facts={facts} />
          </Section>
        )}
      </div>
      {chosen === 'cleanUp' && (
        <CleanUpDialog request={request} onClose={close} />
      )}
      {chosen && chosen !== 'cleanUp' && (
        <ActionDialog
          action={chosen}
          request={request}
          onClose={close}
          onDone={() => {
            close();
            setDecided(decisions.includes(chosen));
          }}
        />
      )}
    </>
  );
}
