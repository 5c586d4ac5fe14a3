import type { Disruption } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { StatusLabel } from '../ui/StatusLabel';
import { disruptionWords } from './planWords';

/** Marks only a request that disrupts. */
export function DisruptionLabel(props: {
  disruption: Disruption;
}): JSX.Element | null {
  return props.disruption === 'none' ? null : (
    <StatusLabel word={disruptionWords[props.disruption]} />
  );
}
