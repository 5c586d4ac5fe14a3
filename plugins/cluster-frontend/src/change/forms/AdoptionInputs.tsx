import type { Finding } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import { EndDateInput } from '../../form/inputs/EndDateInput';
import { EnvironmentInput } from '../../form/inputs/EnvironmentInput';
import { Row } from '../../form/inputs/layout';
import { OwnerInput } from '../../form/inputs/OwnerInput';
import type { ClusterIntent } from '../types';

/** What every adoption asks. */
export function AdoptionInputs(props: {
  target: string;
  intent: ClusterIntent;
  onChange(answers: Partial<ClusterIntent>): void;
  findings: readonly Finding[];
}): JSX.Element {
  const { target, intent, onChange, findings } = props;
  return (
    <>
      <Row>
        <OwnerInput
          value={intent.owner}
          onChange={owner => onChange({ owner })}
          findings={findingsAt(findings, 'owner')}
        />
        <EnvironmentInput
          target={target}
          value={intent.environment}
          onChange={environment => onChange({ environment })}
          findings={findingsAt(findings, 'environment')}
        />
      </Row>
      <EndDateInput
        value={intent.expiresAt ?? undefined}
        onChange={expiresAt => onChange({ expiresAt })}
        findings={findingsAt(findings, 'expiresAt')}
      />
    </>
  );
}
