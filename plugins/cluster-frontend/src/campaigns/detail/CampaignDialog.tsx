import { useApi, useRouteRef } from '@backstage/core-plugin-api';
import type { Campaign } from '@slipway/plugin-cluster-common';
import uniqBy from 'lodash/uniqBy';
import type { JSX } from 'react';
import { useNavigate } from 'react-router-dom';
import { clusterApiRef } from '../../api/clusterApiRef';
import { ConfirmDialog } from '../../requests/ConfirmDialog';
import { campaignRouteRef } from '../../routes';
import { countOf } from '../campaignWords';
import { sizeOf } from '../progress';
import { useGroups } from '../queries';
import { type ActionId, campaignActions } from './campaignActions';

export function CampaignDialog(props: {
  action: ActionId;
  campaign: Campaign;
  onClose(): void;
}): JSX.Element {
  const { campaign, onClose } = props;
  const { id, title, counts, digest = '' } = campaign;
  const action = campaignActions[props.action];
  const api = useApi(clusterApiRef);
  const navigate = useNavigate();
  const campaignRoute = useRouteRef(campaignRouteRef);
  const changes = useGroups(campaign).data?.flatMap(group => group.changes);
  const size = sizeOf(counts);
  return (
    <ConfirmDialog
      wording={action}
      subject={{
        title: digest ? `${title}: ${countOf(size, 'cluster')}` : title,
        risk: campaign,
        digest,
        changes: uniqBy(changes, 'description'),
        phrase: {
          text: countOf(size, 'cluster').replace(',', ''),
          name: 'how many clusters it changes',
        },
      }}
      send={async text => {
        const result = await action.send(api, { id, digest }, text);
        if (result.id !== id) navigate(campaignRoute({ id: result.id }));
      }}
      onDone={onClose}
      onClose={onClose}
    />
  );
}
