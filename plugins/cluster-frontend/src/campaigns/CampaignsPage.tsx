import { useRouteRef } from '@backstage/core-plugin-api';
import {
  Button,
  ButtonLink,
  Tab,
  TabList,
  TabPanel,
  Tabs,
} from '@backstage/ui';
import { RiAddLine, RiFlowChart, RiSearchLine } from '@remixicon/react';
import type { CampaignQuery } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCaller } from '../api/queries';
import { newCampaignRouteRef } from '../routes';
import { GuardedButton } from '../ui/GuardedButton';
import { EmptyState, Inline, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { type Paging, pageSize, useListParams } from '../ui/useListParams';
import { CampaignTable } from './CampaignTable';
import { useCampaigns } from './queries';

interface View {
  id: NonNullable<CampaignQuery['view']>;
  label: string;
  empty: { title: string; description: string };
}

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
  const nothing = paging.cursor ? (
    <EmptyState
      icon={RiSearchLine}
      title="No more campaigns"
      description="The list has become shorter."
      action={
        <Button variant="secondary" onPress={paging.previous}>
          Previous page
        </Button>
      }
    />
  ) : (
    <EmptyState icon={RiFlowChart} {...view.empty} />
  );
  return (
    <Loaded query={campaigns} what="campaigns">
      {page => (
        <Panel>
          {page.items.length === 0 ? (
            nothing
          ) : (
            <>
              <CampaignTable campaigns={page.items} />
              <Pager
                page={page}
                paging={paging}
                turning={campaigns.isPlaceholderData}
              />
            </>
          )}
        </Panel>
      )}
    </Loaded>
  );
}

export function CampaignsPage(): JSX.Element {
  const params = useListParams();
  const chosen = views.find(({ id }) => id === params.get('view')) ?? views[0];
  const waiting =
    useCampaigns({ view: 'waiting', limit: 1 }).data?.totalItems ?? 0;
  return (
    <PageBody>
      <PageTitle
        title="Cluster campaigns"
        subtitle="One change to many clusters, approved once and rolled out in waves."
        actions={<NewCampaignButtons />}
      />
      <Tabs
        selectedKey={chosen.id}
        onSelectionChange={view => params.set('view', `${view}`)}
      >
        <TabList aria-label="Which campaigns">
          {views.map(({ id, label }) => (
            <Tab key={id} id={id}>
              {label}
              {id === 'waiting' && waiting > 0 && ` (${waiting})`}
            </Tab>
          ))}
        </TabList>
        {views.map(view => (
          <TabPanel key={view.id} id={view.id} style={{ paddingInline: 0 }}>
            <CampaignList view={view} paging={params.paging} />
          </TabPanel>
        ))}
      </Tabs>
    </PageBody>
  );
}
