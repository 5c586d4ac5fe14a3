import { TablePagination } from '@backstage/ui';
import type { Page } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { type Paging, pageSize } from './useListParams';

export function Pager(props: {
  page: Page<unknown>;
  paging: Paging;
  /** While the page shown is still the last one, its cursor leads nowhere new. */
  turning: boolean;
}): JSX.Element {
  const { page, paging, turning } = props;
  const { nextCursor } = page.pageInfo;
  return (
    <TablePagination
      pageSize={pageSize}
      showPageSizeOptions={false}
      offset={paging.pagesBefore * pageSize}
      totalCount={page.totalItems}
      hasPreviousPage={paging.pagesBefore > 0}
      hasNextPage={nextCursor !== undefined}
      onPreviousPage={paging.previous}
      onNextPage={() => nextCursor && !turning && paging.next(nextCursor)}
    />
  );
}
