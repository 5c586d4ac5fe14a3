import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiAddLine, RiFlowChart } from '@remixicon/react';
import type { JSX } from 'react';
import { useCaller } from '../api/queries';
import { newCampaignRouteRef } from '../routes';
import { GuardedButton } from '../ui/GuardedButton';
import { Inline, PageBody, PageTitle } from '../ui/layout';
import { PagedView, type View, ViewTabs } from '../ui/listViews';
import { type Paging, pageSize, useListParams } from '../ui/useListParams';
import { CampaignTable } from './CampaignTable';
import { useCampaigns } from './queries';

const views: View[] = [
  {
    id: 'all',
    label: 'All',
    empty: {
      title: 'No campaigns yet',
      description:
        'Adopt the clusters that Slipway has found, or upgrade those that it manages.',
    },
  },
  {
    id: 'waiting',
    label: 'Waiting for me',
    empty: {
      title: 'No campaign is waiting for you',
      description: 'Campaigns that you may approve appear here.',
    },
  },
  {
    id: 'mine',
    label: 'Mine',
    empty: {
      title: 'You have made no campaigns',
      description: 'Your campaigns appear here, with those not yet submitted.',
    },
  },
];

function NewCampaignButtons(): JSX.Element {
  const form = useRouteRef(newCampaignRouteRef)();
  const verdict = useCaller().data?.can.request;
  const look = {
    iconStart: <RiAddLine aria-hidden />,
    children: 'New campaign',
  };
  return verdict?.allowed === false ? (
    <GuardedButton {...look} verdict={verdict} />
  ) : (
    <Inline>
      <ButtonLink variant="secondary" href={`${form}?change=adopt`}>
        Adopt in bulk
      </ButtonLink>
      <ButtonLink {...look} variant="primary" href={form} />
    </Inline>
  );
}

function CampaignList(props: { view: View; paging: Paging }): JSX.Element {
  const { view, paging } = props;
  const campaigns = useCampaigns({
    view: view.id,
    cursor: paging.cursor,
    limit: pageSize,
  });
  return (
    <PagedView {...props} what="campaigns" icon={RiFlowChart} query={campaigns}>
      {items => <CampaignTable campaigns={items} />}
    </PagedView>
  );
}

export function CampaignsPage(): JSX.Element {
  const params = useListParams();
  const chosen = views.find(({ id }) => id === params.get('view')) ?? views[0];
  const waiting = useCampaigns({ view: 'waiting', limit: 1 }).data?.totalItems;
  return (
    <PageBody>
      <PageTitle
        title="Cluster campaigns"
        subtitle="One change to many clusters, approved once and rolled out in waves."
        actions={<NewCampaignButtons />}
      />
      <ViewTabs
        what="campaigns"
        views={views}
        selected={chosen.id}
        onSelect={id => params.set('view', id)}
        waiting={waiting}
      >
        {view => <CampaignList view={view} paging={params.paging} />}
      </ViewTabs>
    </PageBody>
  );
}
