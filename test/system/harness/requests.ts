import {
  type ClusterRequest,
  openStates,
} from '@slipway/plugin-cluster-common';
import { eventually } from './eventually';
import type { Session } from './session';

/** Waits until the request is no longer open. */
export function whenClosed(
  session: Session,
  id: string,
): Promise<ClusterRequest> {
  return eventually(async () => {
    const request = await session.cluster.getRequest(id);
    if (openStates.includes(request.state)) {
      throw new Error(`Still ${request.state}: ${request.message}`);
    }
    return request;
  });
}
