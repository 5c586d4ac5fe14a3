import type { RequestSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { DisruptionLabel } from '../plan/DisruptionLabel';
import { Inline } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { environmentWords } from './requestWords';

export type Risk = Pick<RequestSummary, 'environment' | 'disruption'>;

export function RiskLabels(props: { risk: Risk }): JSX.Element {
  const { environment, disruption } = props.risk;
  return (
    <Inline>
      <StatusLabel word={environmentWords[environment]} />
      <DisruptionLabel disruption={disruption} />
    </Inline>
  );
}
