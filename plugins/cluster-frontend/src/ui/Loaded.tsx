import { Alert, Button, Flex, Skeleton, Text } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type JSX, type ReactNode, useRef } from 'react';
import { explainFailure, isNotFound, isNotPermitted } from '../api/failures';
import styles from './layout.module.css';
import { Time } from './Time';

function Loading({ what }: { what: string }): JSX.Element {
  return (
    <Flex direction="column" gap="3" role="status">
      <Text color="secondary">Loading {what}…</Text>
      <Skeleton height={32} />
      <Skeleton height={32} />
      <Skeleton height={32} width="60%" />
    </Flex>
  );
}

export function NotPermitted(props: {
  what: string;
  reason: string;
}): JSX.Element {
  return (
    <Alert
      role="status"
      icon={<RiLockLine aria-hidden />}
      title={`You are not permitted to see ${props.what}`}
      description={props.reason}
    />
  );
}

/** A query that has no data forgets its error during each refresh, and would flash as loading. */
function useLastError(query: UseQueryResult<unknown>): Error | null {
  const last = useRef(query.error);
  if (!query.isPending || query.errorUpdateCount === 0) {
    last.current = query.error;
  }
  return last.current;
}

/**
 * Shows a query's data, or that it is loading, or why it failed. Data that
 * could not be refreshed stays, greyed and dated.
 */
export function Loaded<Data>(props: {
  query: UseQueryResult<Data>;
  /** Completes "Loading …" and "Could not load …". */
  what: string;
  notFound?: JSX.Element;
  children: (data: Data) => ReactNode;
}): JSX.Element {
  const { query, what, notFound, children } = props;
  const { data } = query;
  const error = useLastError(query);
  if (notFound && isNotFound(error)) {
    return notFound;
  }
  if (error && isNotPermitted(error)) {
    return <NotPermitted what={what} reason={explainFailure(error)} />;
  }
  const tryAgain = (
    <Button variant="secondary" onPress={() => query.refetch()}>
      Try again
    </Button>
  );
  if (data === undefined) {
    return error ? (
      <Alert
        role="alert"
        status="danger"
        icon
        title={`Could not load ${what}`}
        description={explainFailure(error)}
        customActions={tryAgain}
      />
    ) : (
      <Loading what={what} />
    );
  }
  return (
    <div className={styles.stack}>
      {error && (
        <Alert
          role="alert"
          status="warning"
          icon
          title={`Could not refresh ${what}`}
          description={
            <>
              {explainFailure(error)} What you see was loaded{' '}
              <Time at={new Date(query.dataUpdatedAt).toISOString()} />.
            </>
          }
          customActions={tryAgain}
        />
      )}
      <div className={styles.stack} data-old={query.isError}>
        {children(data)}
      </div>
    </div>
  );
}
