import {
  type Cluster,
  type ClusterRequest,
  patchUndoing,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RequestDialog } from '../change';
import { ChangeButton } from '../clusters/ChangeButton';

/** For a change of the spec that has not turned out well, or not yet. */
export function RollBackButton(props: {
  request: ClusterRequest;
  cluster: Cluster;
}): JSX.Element | null {
  const { request, cluster } = props;
  const { id, state, intent, plan, name } = request;
  if (!intent.patch || (state !== 'converging' && state !== 'failed')) {
    return null;
  }
  return (
    <ChangeButton
      cluster={cluster}
      label="Roll back"
      dialog={onClose => (
        <RequestDialog
          cluster={cluster}
          title={`Roll back this change of ${name}`}
          intent={{
            operation: 'update',
            patch: patchUndoing(plan.changes),
            replaces: state === 'converging' ? id : undefined,
          }}
          onClose={onClose}
        />
      )}
    />
  );
}
