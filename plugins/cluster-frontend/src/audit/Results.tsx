import { Button, Text } from '@backstage/ui';
import { RiFileList3Line, RiRefreshLine, RiSearchLine } from '@remixicon/react';
import type { Page } from '@slipway/plugin-cluster-common';
import type { UseQueryResult } from '@tanstack/react-query';
import type { JSX, ReactNode } from 'react';
import { EmptyState, Inline, Panel } from '../ui/layout';
import { Pager } from '../ui/Pager';
import styles from './audit.module.css';
import type { FilterProps } from './AuditFilters';
import { type Download, DownloadButton } from '../ui/DownloadButton';
import { describePeriod } from './period';

export function ClearFilters({
  params,
}: Pick<FilterProps, 'params'>): JSX.Element {
  return (
    <Button variant="secondary" onPress={() => params.keepOnly('view')}>
      Clear filters
    </Button>
  );
}

interface ResultsProps extends FilterProps {
  query: UseQueryResult<unknown>;
  page: Page<unknown>;
  /** Whether anything narrows the list. */
  filtered: boolean;
  words: { one: string; many: string; empty: string };
  /** Of every page. */
  csv: Download;
  /** The table. */
  children: ReactNode;
}

/** One page of the report or the log, with what it covers and its CSV. */
export function Results(props: ResultsProps): JSX.Element {
  const { query, page, filters, params, words } = props;
  const { totalItems } = page;
  const nothing =
    props.filtered || params.paging.cursor ? (
      <EmptyState
        icon={RiSearchLine}
        title={`No ${words.many} match`}
        description="Try a longer period, or fewer filters."
        action={<ClearFilters params={params} />}
      />
    ) : (
      <EmptyState
        icon={RiFileList3Line}
        title={`No ${words.many} yet`}
        description={words.empty}
      />
    );
  return (
    <>
      <div className={styles.bar}>
        <Text role="status" color="secondary">
          {query.isPlaceholderData
            ? `Loading the ${words.many}…`
            : `${totalItems.toLocaleString('en')} ${totalItems === 1 ? words.one : words.many}, ${describePeriod(filters)}. Days and times are in UTC.`}
        </Text>
        <Inline>
          <Button
            variant="secondary"
            iconStart={<RiRefreshLine aria-hidden />}
            isPending={query.isRefetching}
            onPress={() => query.refetch()}
          >
            Refresh
          </Button>
          <DownloadButton label="Download CSV" download={props.csv} />
        </Inline>
      </div>
      <Panel>
        {page.items.length === 0 ? (
          nothing
        ) : (
          <>
            {props.children}
            <Pager
              page={page}
              paging={params.paging}
              turning={query.isPlaceholderData}
            />
          </>
        )}
      </Panel>
    </>
  );
}
