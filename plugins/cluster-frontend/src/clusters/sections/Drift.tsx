import { Text } from '@backstage/ui';
import {
  type Cluster,
  keepDriftAction,
  patchUndoing,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { RequestDialog } from '../../change';
import { GuardedButton } from '../../ui/GuardedButton';
import { Hint, Inline, Section } from '../../ui/layout';
import { ChangeButton } from '../ChangeButton';
import { DriftTable } from './DriftTable';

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
    <Section title="Drift">
      <Text as="p">
        This cluster was changed outside Slipway, and differs from what was
        approved.
      </Text>
      <DriftTable drift={drift} />
      {can.change.allowed ? (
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
          <Hint>Either is a request, like any other change.</Hint>
        </Inline>
      ) : (
        <GuardedButton verdict={can.change}>
          Keep it or put it back
        </GuardedButton>
      )}
    </Section>
  );
}
