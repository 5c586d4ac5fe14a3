import type { Campaign } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { RequestedBy } from '../../requests/RequestedBy';
import styles from '../../requests/Review.module.css';
import { Timeline } from '../../requests/Timeline';
import { PageTitle, Section } from '../../ui/layout';
import { hasBegun } from '../progress';
import type { ActionId } from './campaignActions';
import { CampaignDecision } from './CampaignDecision';
import { CampaignDialog } from './CampaignDialog';
import { CampaignStatus } from './CampaignStatus';
import { Members } from './Members';
import { Preview } from './Preview';
import { StopNotice } from './StopNotice';
import { useMemberView } from './useMemberView';

export function CampaignView(props: { campaign: Campaign }): JSX.Element {
  const { campaign } = props;
  const view = useMemberView();
  // With the campaign as it was on the screen, so that a refresh cannot change what is approved.
  const [chosen, setChosen] = useState<{
    action: ActionId;
    campaign: Campaign;
  }>();
  const actions = {
    campaign,
    onChoose: (action: ActionId) => setChosen({ action, campaign }),
  };
  const begun = hasBegun(campaign);
  const members = <Members campaign={campaign} view={view} />;
  return (
    <>
      <PageTitle
        title={campaign.title}
        subtitle={<RequestedBy {...campaign} />}
      />
      <CampaignStatus {...actions} />
      {campaign.state === 'stopped' && (
        <StopNotice campaign={campaign} onShow={view.show} />
      )}
      {begun && members}
      {campaign.digest && (
        <div className={styles.review}>
          <Preview campaign={campaign} onShow={view.show} />
          <div className={styles.side}>
            <CampaignDecision {...actions} digest={campaign.digest} />
            {campaign.timeline.length > 0 && (
              <Section title="Timeline">
                <Timeline entries={campaign.timeline} />
              </Section>
            )}
          </div>
        </div>
      )}
      {!begun && members}
      {chosen && (
        <CampaignDialog {...chosen} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}
