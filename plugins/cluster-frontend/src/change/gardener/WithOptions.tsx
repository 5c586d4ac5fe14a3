import { Alert } from '@backstage/ui';
import {
  type GardenerOptions,
  gardenerOptionsSchema,
} from '@slipway/plugin-cluster-common/internal';
import type { JSX, ReactNode } from 'react';
import { profileOf } from '../../form/gardener/shoot';
import { OptionsStatus } from '../../form/OptionsStatus';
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
  const query = useTargetOptions(target, gardenerOptionsSchema);
  const { data } = query;
  return (
    <>
      <OptionsStatus query={query} />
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
