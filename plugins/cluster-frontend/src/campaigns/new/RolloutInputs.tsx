import { campaignLimits } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import { CountInput } from '../../form/inputs/CountInput';
import { Row } from '../../form/inputs/layout';
import { type ChangeKind, type DraftProps, rolloutOf } from './draft';

const fields = [
  {
    field: 'canarySize',
    label: 'Canary',
    hint: 'How many clusters go first. Any failure among them stops the campaign.',
    unit: 1,
  },
  {
    field: 'waveSize',
    label: 'Wave size',
    hint: `How many go in each later wave, up to ${campaignLimits.waveSize.toLocaleString('en')}.`,
    unit: 1,
  },
  {
    field: 'failureLimit',
    label: 'Failure limit',
    hint: 'It stops when this many have failed, and can be resumed.',
    unit: 1,
  },
  {
    field: 'soakSeconds',
    label: 'Soak in minutes',
    hint: 'How long each has to stay healthy before the next wave.',
    unit: 60,
  },
] as const;

export function RolloutInputs(
  props: DraftProps & { kind: ChangeKind },
): JSX.Element {
  const { draft, onChange, findings } = props;
  const rollout = rolloutOf(draft, props.kind);
  return (
    <Row>
      {fields.map(({ field, unit, ...words }) => (
        <CountInput
          {...words}
          key={field}
          value={rollout[field] / unit}
          onChange={count =>
            onChange({
              rollout: {
                ...draft.rollout,
                [field]: count && Math.round(count * unit),
              },
            })
          }
          findings={findingsAt(findings, `rollout.${field}`)}
        />
      ))}
    </Row>
  );
}
