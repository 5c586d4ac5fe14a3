import { Button } from '@backstage/ui';
import { RiInboxLine } from '@remixicon/react';
import type { ClusterRef } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCaller, useRequests } from '../api/queries';
import { WaitingCampaigns } from '../campaigns/WaitingCampaigns';
import { Inline, PageBody, PageTitle } from '../ui/layout';
import { PagedView, type View, ViewTabs } from '../ui/listViews';
import { Loaded } from '../ui/Loaded';
import { type Paging, pageSize, useListParams } from '../ui/useListParams';
import { FlaggedRequests } from './FlaggedRequests';
import { InboxTable } from './InboxTable';
import { NewRequestButton } from './NewRequestButton';
import { RequestTable } from './RequestTable';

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
  const Table = view.id === 'waiting' ? InboxTable : RequestTable;
  return (
    <PagedView
      what="requests"
      icon={RiInboxLine}
      view={view}
      query={requests}
      paging={paging}
    >
      {items => <Table requests={items} />}
    </PagedView>
  );
}

export function RequestsPage(): JSX.Element {
  const params = useListParams();
  const chosen = views.find(view => view.id === params.get('view'));
  const cluster = { target: params.get('target'), name: params.get('name') };
  const waiting = useRequests({ ...cluster, view: 'waiting', limit: 1 }).data
    ?.totalItems;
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
            <ViewTabs
              what="requests"
              views={views}
              selected={chosen?.id ?? (caller.approver ? 'waiting' : 'mine')}
              onSelect={id => params.set('view', id)}
              waiting={waiting}
            >
              {view => (
                <RequestList
                  view={view}
                  cluster={cluster}
                  paging={params.paging}
                />
              )}
            </ViewTabs>
          </>
        )}
      </Loaded>
    </PageBody>
  );
}
