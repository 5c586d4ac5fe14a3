import { Button, Text } from '@backstage/ui';
import type {
  ClusterFilter,
  ClusterOrder,
  ClusterSummary,
  Page,
} from '@slipway/plugin-cluster-common';
import isEmpty from 'lodash/isEmpty';
import type { JSX } from 'react';
import { DownloadButton } from '../ui/DownloadButton';
import { Pager } from '../ui/Pager';
import type { ListParams } from '../ui/useListParams';
import { useStillRows } from '../ui/useStillRows';
import styles from './ClusterList.module.css';
import { ClusterTable, idOf } from './ClusterTable';
import { NoClusters } from './NoClusters';
import { OrderSelect } from './OrderSelect';
import { StartCampaignButton } from './StartCampaignButton';

const byDefault = { sort: 'name', order: 'asc' } as const;

/** One page of clusters, and what can be done with all that match. */
export function ClusterList(props: {
  page: Page<ClusterSummary>;
  /** While `page` is still that of the last filter, order or cursor. */
  turning: boolean;
  filter: ClusterFilter;
  order: ClusterOrder;
  params: ListParams;
}): JSX.Element {
  const { page, turning, filter, params } = props;
  const { paging } = params;
  const ordering = { ...byDefault, ...props.order };
  const { rows, departed, behind, listeners } = useStillRows(
    page.items,
    idOf,
    turning ? undefined : JSON.stringify([filter, ordering, paging.cursor]),
  );

  const clearFilters = isEmpty(filter)
    ? undefined
    : () => params.keepOnly('sort', 'order');
  function setOrder(sort: string, order: string): void {
    params.setAll({
      sort: sort === byDefault.sort ? undefined : sort,
      order: order === byDefault.order ? undefined : order,
    });
  }

  if (rows.length === 0) {
    return <NoClusters paging={paging} clearFilters={clearFilters} />;
  }
  return (
    <>
      <div className={styles.toolbar}>
        <Text weight="bold">
          {page.totalItems.toLocaleString('en')}{' '}
          {page.totalItems === 1 ? 'cluster' : 'clusters'}
        </Text>
        {clearFilters && (
          <Button variant="tertiary" onPress={clearFilters}>
            Clear filters
          </Button>
        )}
        <Text
          variant="body-small"
          color="secondary"
          truncate
          className={styles.note}
        >
          {behind && 'The rows will move when you leave them.'}
        </Text>
        <OrderSelect value={ordering} onChange={setOrder} />
        <DownloadButton
          label="Export CSV"
          download={{
            fileName: 'slipway-clusters.csv',
            fetch: api => api.downloadClusters({ ...filter, ...props.order }),
          }}
        />
        <StartCampaignButton filter={filter} />
      </div>
      <div {...listeners}>
        <ClusterTable
          clusters={rows}
          departed={departed}
          sorting={{
            current: {
              column: ordering.sort,
              direction: ordering.order === 'asc' ? 'ascending' : 'descending',
            },
            onChange: ({ column, direction }) =>
              setOrder(`${column}`, direction === 'ascending' ? 'asc' : 'desc'),
          }}
        />
      </div>
      <Pager page={page} paging={paging} turning={turning} />
    </>
  );
}
