import { Button, Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import { RiInboxLine, RiSearchLine } from '@remixicon/react';
import type { ClusterRef, RequestQuery } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCaller, useRequests } from '../api/queries';
import { WaitingCampaigns } from '../campaigns/WaitingCampaigns';
import { EmptyState, Inline, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { type Paging, pageSize, useListParams } from '../ui/useListParams';
import { FlaggedRequests } from './FlaggedRequests';
import { InboxTable } from './InboxTable';
import { NewRequestButton } from './NewRequestButton';
import { RequestTable } from './RequestTable';

interface View {
  id: NonNullable<RequestQuery['view']>;
  label: string;
  empty: { title: string; description: string };
}

const views: View[] = [
  {
    id: 'waiting',
    label: 'Waiting for me',
    empty: {
      title: 'No request is waiting for you',
      description: 'Requests that you may approve appear here.',
    },
  },
  {
    id: 'mine',
    label: 'Mine',
    empty: {
      title: 'You have made no requests',
      description: 'Request a cluster, and follow it here.',
    },
  },
  {
    id: 'all',
    label: 'All',
    empty: {
      title: 'No requests yet',
      description: 'Every request appears here, with what became of it.',
    },
  },
];

function RequestList({
  view,
  cluster,
  paging,
}: {
  view: View;
  cluster: Partial<ClusterRef>;
  paging: Paging;
}): JSX.Element {
  const requests = useRequests({
    ...cluster,
    view: view.id,
    cursor: paging.cursor,
    limit: pageSize,
  });
  const nothing = paging.cursor ? (
    <EmptyState
      icon={RiSearchLine}
      title="No more requests"
      description="The list has become shorter."
      action={
        <Button variant="secondary" onPress={paging.previous}>
          Previous page
        </Button>
      }
    />
  ) : (
    <EmptyState icon={RiInboxLine} {...view.empty} />
  );
  return (
    <Loaded query={requests} what="requests">
      {page => (
        <Panel>
          {page.items.length === 0 ? (
            nothing
          ) : (
            <>
              {view.id === 'waiting' ? (
                <InboxTable requests={page.items} />
              ) : (
                <RequestTable requests={page.items} />
              )}
              <Pager
                page={page}
                paging={paging}
                turning={requests.isPlaceholderData}
              />
            </>
          )}
        </Panel>
      )}
    </Loaded>
  );
}

export function RequestsPage(): JSX.Element {
  const params = useListParams();
  const chosen = views.find(view => view.id === params.get('view'));
  const cluster = { target: params.get('target'), name: params.get('name') };
  const waiting =
    useRequests({ ...cluster, view: 'waiting', limit: 1 }).data?.totalItems ??
    0;
  const only = Object.values(cluster).filter(Boolean).join('/');
  return (
    <PageBody>
      <PageTitle
        title="Cluster requests"
        subtitle={
          only ? (
            <Inline>
              Only those of {only}.
              <Button variant="secondary" onPress={params.clear}>
                Show those of every cluster
              </Button>
            </Inline>
          ) : (
            'Each change to a cluster is planned, approved and then carried out.'
          )
        }
        actions={<NewRequestButton />}
      />
      <Loaded query={useCaller()} what="requests">
        {caller => (
          <>
            {(caller.approver || chosen?.id === 'waiting') && (
              <>
                <FlaggedRequests />
                <WaitingCampaigns />
              </>
            )}
            <Tabs
              selectedKey={chosen?.id ?? (caller.approver ? 'waiting' : 'mine')}
              onSelectionChange={view => params.set('view', `${view}`)}
            >
              <TabList aria-label="Which requests">
                {views.map(({ id, label }) => (
                  <Tab key={id} id={id}>
                    {label}
                    {id === 'waiting' && waiting > 0 && ` (${waiting})`}
                  </Tab>
                ))}
              </TabList>
              {views.map(view => (
                <TabPanel
                  key={view.id}
                  id={view.id}
                  style={{ paddingInline: 0 }}
                >
                  <RequestList
                    view={view}
                    cluster={cluster}
                    paging={params.paging}
                  />
                </TabPanel>
              ))}
            </Tabs>
          </>
        )}
      </Loaded>
    </PageBody>
  );
}
