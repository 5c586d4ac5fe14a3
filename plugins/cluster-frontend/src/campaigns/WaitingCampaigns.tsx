import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Flex } from '@backstage/ui';
import type { JSX } from 'react';
import { campaignsRouteRef } from '../routes';
import { actorName } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { Time } from '../ui/Time';
import { CampaignLink } from './CampaignLink';
import { countOf } from './campaignWords';
import { sizeOf } from './progress';
import { useCampaigns } from './queries';

/** For the inbox of requests. Few, so that those stay in sight. */
export function WaitingCampaigns(): JSX.Element | null {
  const campaignsRoute = useRouteRef(campaignsRouteRef);
  const query = useCampaigns({ view: 'waiting', limit: 3 });
  if (
    (!query.errorUpdateCount && query.isPending) ||
    query.data?.totalItems === 0
  ) {
    return null;
  }
  return (
    <Loaded query={query} what="waiting campaigns">
      {({ items, totalItems }) => (
        <Notice
          status="info"
          title={`${countOf(totalItems, 'campaign')} ${totalItems === 1 ? 'awaits' : 'await'} your vote`}
          action={
            totalItems > items.length && (
              <ButtonLink
                variant="secondary"
                href={`${campaignsRoute()}?view=waiting`}
              >
                See them all
              </ButtonLink>
            )
          }
        >
          <Flex direction="column" gap="3" mt="2">
            {items.map(({ id, title, counts, requester, createdAt }) => (
              <div key={id}>
                <CampaignLink id={id} weight="bold">
                  {title}
                </CampaignLink>
                <div>
                  {countOf(sizeOf(counts), 'cluster')}, requested by{' '}
                  {actorName(requester)} <Time at={createdAt} />
                </div>
              </div>
            ))}
          </Flex>
        </Notice>
      )}
    </Loaded>
  );
}
