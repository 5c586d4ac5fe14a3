import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { DisruptionLabel } from '../plan/DisruptionLabel';
import { Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { environmentWords } from './requestWords';

export function RiskLabels(props: { request: RequestSummary }): JSX.Element {
  const { environment, disruption } = props.request;
  return (
    <Inline>
      <StatusLabel word={environmentWords[environment]} />
      <DisruptionLabel disruption={disruption} />
    </Inline>
  );
}
