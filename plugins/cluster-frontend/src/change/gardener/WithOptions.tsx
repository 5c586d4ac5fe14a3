import { Alert } from '@backstage/ui';
import {
  type GardenerOptions,
  gardenerOptionsSchema,
} from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { Failure } from '../../form/Failure';
import { profileOf } from '../../form/gardener/shoot';
import { useTargetOptions } from '../../form/useTargetOptions';
import type { SpecEditorProps } from '../types';

interface WithOptionsProps extends Pick<SpecEditorProps, 'target' | 'opened'> {
  children(options: GardenerOptions | undefined): ReactNode;
}

/** Asks what the target offers. Without an answer, the inputs still show today's values. */
export function WithOptions({
  target,
  opened,
  children,
}: WithOptionsProps): JSX.Element {
  const { data, error, isLoading, refetch } = useTargetOptions(
    target,
    gardenerOptionsSchema,
  );
  return (
    <>
      {isLoading && (
        <Alert
          role="status"
          isPending
          title="Asking the target what it offers…"
        />
      )}
      {error && (
        <Failure
          title="The target did not say what it offers"
          error={error}
          onRetry={refetch}
        />
      )}
      {data && !profileOf(opened, data) && (
        <Alert
          status="warning"
          icon
          title="The target does not list this cluster's cloud profile"
          description="So there is nothing to choose from here. Edit YAML takes any value."
        />
      )}
      {children(data)}
    </>
  );
}
