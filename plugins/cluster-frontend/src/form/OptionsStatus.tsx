import { Alert } from '@backstage/ui';
import type { UseQueryResult } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Failure } from './Failure';

/** Says that the target is being asked what it offers, or why it did not answer. */
export function OptionsStatus(props: {
  query: UseQueryResult<unknown>;
}): JSX.Element | null {
  const { isLoading, error, refetch } = props.query;
  if (isLoading) {
    return (
      <Alert
        role="status"
        isPending
        title="Asking the target what it offers…"
      />
    );
  }
  return (
    error && (
      <Failure
        title="What the target offers could not be loaded"
        error={error}
        onRetry={refetch}
      />
    )
  );
}
