import { Text } from '@backstage/ui';
import {
  type Cluster,
  keepDriftAction,
  patchUndoing,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RequestDialog } from '../../change';
import { DifferenceView } from '../../plan/DifferenceView';
import { readable } from '../../ui/format';
import { Hint, Inline, Section } from '../../ui/layout';
import { StatusLabel } from '../../ui/StatusLabel';
import { ChangeButton } from '../ChangeButton';
import { driftWord } from '../clusterWords';

export function Drift({ cluster }: { cluster: Cluster }): JSX.Element | null {
  const { name, drift, can } = cluster;
  if (drift.length === 0) {
    return null;
  }
  const choices = [
    {
      label: 'Keep it',
      title: `Keep the drift of ${name}`,
      asks: { action: keepDriftAction },
    },
    {
      label: 'Put it back',
      title: `Put ${name} back as approved`,
      asks: { patch: patchUndoing(drift) },
    },
  ];
  return (
    <Section title="Drift" aside={<StatusLabel word={driftWord} />}>
      <Text as="p">
        This cluster was changed outside Slipway. Each field shows what was
        approved, then what is there now.
      </Text>
      {drift.map(difference => (
        <DifferenceView
          key={JSON.stringify(difference.address)}
          difference={difference}
          labels={['Approved', 'Now']}
        />
      ))}
      <Inline>
        {choices.map(({ label, title, asks }) => (
          <ChangeButton
            key={label}
            cluster={cluster}
            label={label}
            dialog={onClose => (
              <RequestDialog
                cluster={cluster}
                title={title}
                intent={{ operation: 'update', ...asks }}
                onClose={onClose}
              />
            )}
          />
        ))}
        <Hint>
          {readable(
            can.change.reason ?? 'Either is a request, and needs approval.',
          )}
        </Hint>
      </Inline>
    </Section>
  );
}
