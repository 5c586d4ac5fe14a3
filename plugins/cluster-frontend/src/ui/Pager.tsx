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
  // Items may have left the pages before this one since they were turned.
  const offset = Math.min(
    paging.pagesBefore * pageSize,
    Math.max(0, page.totalItems - page.items.length),
  );
  return (
    <TablePagination
      pageSize={pageSize}
      showPageSizeOptions={false}
      offset={offset}
      totalCount={page.totalItems}
      hasPreviousPage={paging.pagesBefore > 0}
      hasNextPage={nextCursor !== undefined}
      onPreviousPage={paging.previous}
      onNextPage={() => nextCursor && !turning && paging.next(nextCursor)}
    />
  );
}
