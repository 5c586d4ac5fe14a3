import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { OfferedButtons } from '../../requests/OfferedButtons';
import { type ActionId, campaignActions } from './campaignActions';

export interface ActionProps {
  campaign: Campaign;
  onChoose(action: ActionId): void;
}

/** Those of the actions that apply now. */
export function CampaignButtons(
  props: ActionProps & { actions: ActionId[] },
): JSX.Element {
  const { campaign, onChoose } = props;
  const offered = props.actions.flatMap(action => {
    const { label, primary, states } = campaignActions[action];
    return states.includes(campaign.state)
      ? [{ action, label, primary, ...campaign.can[action] }]
      : [];
  });
  return <OfferedButtons offered={offered} onChoose={onChoose} />;
}
