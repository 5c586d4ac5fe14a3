import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { OfferedButtons } from './OfferedButtons';
import { type ActionId, actionButtons } from './requestActions';

export interface ActionProps {
  request: ClusterRequest;
  onChoose(action: ActionId): void;
}

/** Those of the actions that apply now. */
export function ActionButtons(
  props: ActionProps & { actions: ActionId[] },
): JSX.Element {
  const { request, onChoose } = props;
  const offered = props.actions.flatMap(action => {
    const verdict = request.can[action];
    const button = actionButtons[action];
    return verdict && button.applies(request)
      ? [{ action, ...button, ...verdict }]
      : [];
  });
  return <OfferedButtons offered={offered} onChoose={onChoose} />;
}
