import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { StatusLabel } from '../ui/StatusLabel';
import { emergencyWords, isFlagged } from './requestWords';

export function EmergencyLabel({
  request,
}: {
  request: RequestSummary;
}): JSX.Element | null {
  return request.emergency ? (
    <StatusLabel
      word={emergencyWords[isFlagged(request) ? 'flagged' : 'reviewed']}
    />
  ) : null;
}
