import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { EndDateDialog } from '../../change';
import { formatDateTime } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import { Appointment, useNow } from '../../ui/Time';
import { ChangeButton } from '../ChangeButton';
import { isNear } from '../clusterWords';

export function EndDate({ cluster }: { cluster: Cluster }): JSX.Element | null {
  const { expiresAt, status } = cluster;
  const now = useNow();
  if (!expiresAt || status.phase === 'deleting' || status.phase === 'missing') {
    return null;
  }
  const { deletesAt = expiresAt } = cluster;
  return (
    <Notice
      status={isNear(expiresAt, now) ? 'warning' : 'info'}
      title={
        <>
          To be deleted on <Appointment at={deletesAt} />
        </>
      }
      action={
        <ChangeButton
          cluster={cluster}
          label="Ask for more time"
          dialog={onClose => (
            <EndDateDialog cluster={cluster} onClose={onClose} />
          )}
        />
      }
    >
      {deletesAt === expiresAt
        ? 'That is its end date.'
        : `Its end date is ${formatDateTime(expiresAt)}, but the owners get their full notice.`}{' '}
      The deletion needs no further approval.
    </Notice>
  );
}
