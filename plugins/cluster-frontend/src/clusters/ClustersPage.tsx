import { Alert, Button } from '@backstage/ui';
import { RiSearchLine, RiStackLine } from '@remixicon/react';
import type { JSX } from 'react';
import { useSearchParams } from 'react-router-dom';
import { explainFailure } from '../api/failures';
import { useClusters, useTargets } from '../api/queries';
import { AdoptFromFileButtons } from '../change';
import { NewRequestButton } from '../requests/NewRequestButton';
import { UnobservedTargets } from '../targets/UnobservedTargets';
import { EmptyState, Inline, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Pager } from '../ui/Pager';
import { pageSize, useListParams } from '../ui/useListParams';
import { ClusterFilters } from './ClusterFilters';
import { ClusterTable } from './ClusterTable';
import { readFilter, readOrder } from './filterParams';

export function ClustersPage(): JSX.Element {
  const params = useListParams();
  const { paging } = params;
  const [search] = useSearchParams();
  const filters = readFilter(search);
  const query = { ...filters, cursor: paging.cursor };
  const clusters = useClusters({
    ...query,
    ...readOrder(search),
    limit: pageSize,
  });
  const targets = useTargets();

  const nothing = Object.values(query).some(Boolean) ? (
    <EmptyState
      icon={RiSearchLine}
      title="No clusters match"
      description="Try another name, or fewer filters."
      action={
        <Button variant="secondary" onPress={params.clear}>
          Clear filters
        </Button>
      }
    />
  ) : (
    <EmptyState
      icon={RiStackLine}
      title="No clusters yet"
      description="Clusters appear here once they are approved, or found in a target."
      action={<NewRequestButton />}
    />
  );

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
      <ClusterFilters filters={filters} onChange={params.set} />
      <Loaded query={clusters} what="clusters">
        {page => (
          <Panel>
            {page.items.length === 0 ? (
              nothing
            ) : (
              <>
                <ClusterTable clusters={page.items} />
                <Pager
                  page={page}
                  paging={paging}
                  turning={clusters.isPlaceholderData}
                />
              </>
            )}
          </Panel>
        )}
      </Loaded>
    </PageBody>
  );
}
