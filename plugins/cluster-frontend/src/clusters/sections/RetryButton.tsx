import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useOutlook } from '../../api/queries';
import { RequestDialog } from '../../change';
import { Inline } from '../../ui/layout';
import { ChangeButton } from '../ChangeButton';

/** Beside the failure, where the provider has a retry to offer. */
export function RetryButton(props: { cluster: Cluster }): JSX.Element | null {
  const { cluster } = props;
  const retry = useOutlook(cluster).data?.actions.find(
    ({ id }) => id === 'retry',
  );
  if (!retry?.allowed) {
    return null;
  }
  return (
    <Inline>
      <ChangeButton
        cluster={cluster}
        label="Ask for a retry"
        dialog={onClose => (
          <RequestDialog
            cluster={cluster}
            title={`${retry.title}: ${cluster.name}`}
            intent={{ operation: 'operate', action: retry.id }}
            onClose={onClose}
          />
        )}
      />
    </Inline>
  );
}
