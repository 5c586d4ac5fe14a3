import { useRouteRef, useRouteRefParams } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiSearchLine } from '@remixicon/react';
import type { JSX } from 'react';
import { campaignRouteRef, campaignsRouteRef } from '../../routes';
import { EmptyState, PageBody } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { useCampaign } from '../queries';
import { CampaignView } from './CampaignView';

export function CampaignPage(): JSX.Element {
  const { id } = useRouteRefParams(campaignRouteRef);
  const campaignsRoute = useRouteRef(campaignsRouteRef);
  return (
    <PageBody>
      <Loaded
        query={useCampaign(id)}
        what="the campaign"
        notFound={
          <EmptyState
            icon={RiSearchLine}
            title="Campaign not found"
            description="No campaign has this address, or its requester has not submitted it."
            action={
              <ButtonLink variant="secondary" href={campaignsRoute()}>
                See the campaigns
              </ButtonLink>
            }
          />
        }
      >
        {campaign => <CampaignView key={campaign.id} campaign={campaign} />}
      </Loaded>
    </PageBody>
  );
}
