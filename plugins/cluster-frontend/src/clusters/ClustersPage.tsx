import { Alert } from '@backstage/ui';
import type { JSX } from 'react';
import { useSearchParams } from 'react-router-dom';
import { explainFailure } from '../api/failures';
import { useClusters, useTargets } from '../api/queries';
import { AdoptFromFileButtons } from '../change';
import { NewRequestButton } from '../requests/NewRequestButton';
import { UnobservedTargets } from '../targets/UnobservedTargets';
import { Inline, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { pageSize, useListParams } from '../ui/useListParams';
import { ClusterFilters } from './ClusterFilters';
import { ClusterList } from './ClusterList';
import { readFilter, readOrder } from './filterParams';

export function ClustersPage(): JSX.Element {
  const params = useListParams();
  const [search] = useSearchParams();
  const filter = readFilter(search);
  const order = readOrder(search);
  const clusters = useClusters({
    ...filter,
    ...order,
    cursor: params.paging.cursor,
    limit: pageSize,
  });
  const targets = useTargets();

  return (
    <PageBody>
      <PageTitle
        title="All clusters"
        subtitle="What runs in each target, whether Slipway made it or found it there."
        actions={
          <Inline>
            <AdoptFromFileButtons />
            <NewRequestButton />
          </Inline>
        }
      />
      {targets.error && !clusters.error && (
        <Alert
          role="alert"
          status="warning"
          icon
          title="Could not load the targets"
          description={explainFailure(targets.error)}
        />
      )}
      <UnobservedTargets targets={targets.data ?? []} />
      <ClusterFilters filters={filter} onChange={params.set} />
      <Loaded query={clusters} what="clusters">
        {page => (
          <Panel>
            <ClusterList
              page={page}
              turning={clusters.isPlaceholderData}
              filter={filter}
              order={order}
              params={params}
            />
          </Panel>
        )}
      </Loaded>
    </PageBody>
  );
}
