import { Checkbox } from '@backstage/ui';
import { type JSX, useState } from 'react';
import { findingsAt } from '../../form/findings';
import { EndDateInput } from '../../form/inputs/EndDateInput';
import { EnvironmentInput } from '../../form/inputs/EnvironmentInput';
import { Row } from '../../form/inputs/layout';
import { OwnerInput } from '../../form/inputs/OwnerInput';
import { providerFormsOf } from '../providerForms';
import { RequestDialog } from '../RequestDialog';
import type { ClusterIntent, DialogProps } from '../types';

export function AdoptDialog(props: DialogProps): JSX.Element {
  const { cluster, earlier } = props;
  const offer = providerFormsOf(cluster).adoptionOffer;
  const [intent, setIntent] = useState<ClusterIntent>({
    operation: 'adopt',
    environment: cluster.environment,
    ...earlier?.intent,
  });
  const set = (answers: Partial<ClusterIntent>): void =>
    setIntent(before => ({ ...before, ...answers }));

  return (
    <RequestDialog
      {...props}
      title={`Adopt ${cluster.name}`}
      description="Slipway marks the cluster as managed, and leaves its settings as they are. From then on, changes go through requests."
      intent={intent}
    >
      {findings => (
        <>
          <Row>
            <OwnerInput
              value={intent.owner}
              onChange={owner => set({ owner })}
              findings={findingsAt(findings, 'owner')}
            />
            <EnvironmentInput
              target={cluster.target}
              value={intent.environment}
              onChange={environment => set({ environment })}
              findings={findingsAt(findings, 'environment')}
            />
          </Row>
          <EndDateInput
            value={intent.expiresAt ?? undefined}
            onChange={expiresAt => set({ expiresAt })}
            findings={findingsAt(findings, 'expiresAt')}
          />
          {offer &&
            (intent.action ||
              findings.some(({ code }) => code === offer.findingCode)) && (
              <Checkbox
                isSelected={intent.action === offer.action}
                onChange={on => set({ action: on ? offer.action : undefined })}
              >
                {offer.label}
              </Checkbox>
            )}
        </>
      )}
    </RequestDialog>
  );
}
