import { Alert, Button } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import type { JSX } from 'react';
import { explainFailure, isNotPermitted } from '../api/failures';

interface FailureProps {
  title: string;
  error: Error;
  onRetry?: () => void;
}

/** A call that failed, with the backend's own words for the cause. */
export function Failure({ title, error, onRetry }: FailureProps): JSX.Element {
  if (isNotPermitted(error)) {
    return (
      <Alert
        role="alert"
        status="warning"
        icon={<RiLockLine aria-hidden />}
        title={`${title}: not permitted`}
        description={explainFailure(error)}
      />
    );
  }
  return (
    <Alert
      role="alert"
      status="danger"
      icon
      title={title}
      description={explainFailure(error)}
      customActions={
        onRetry && (
          <Button variant="secondary" onPress={() => onRetry()}>
            Try again
          </Button>
        )
      }
    />
  );
}
