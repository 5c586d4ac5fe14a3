import { Button } from '@backstage/ui';
import { RiSearchLine, RiStackLine } from '@remixicon/react';
import type { JSX } from 'react';
import { NewRequestButton } from '../requests/NewRequestButton';
import { EmptyState } from '../ui/layout';
import type { Paging } from '../ui/useListParams';

/** Why a page of the list is empty, and the way on. */
export function NoClusters(props: {
  paging: Paging;
  /** Absent unless there is a filter. */
  clearFilters?(): void;
}): JSX.Element {
  const { paging, clearFilters } = props;
  if (paging.cursor) {
    return (
      <EmptyState
        icon={RiSearchLine}
        title="No more clusters"
        description="The list has become shorter."
        action={
          <Button variant="secondary" onPress={paging.previous}>
            Previous page
          </Button>
        }
      />
    );
  }
  return clearFilters ? (
    <EmptyState
      icon={RiSearchLine}
      title="No clusters match"
      description="Try another name, or fewer filters."
      action={
        <Button variant="secondary" onPress={clearFilters}>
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
}
