import { Checkbox } from '@backstage/ui';
import { type JSX, useState } from 'react';
import { providerFormsOf } from '../providerForms';
import { RequestDialog } from '../RequestDialog';
import type { ClusterIntent, DialogProps } from '../types';
import { AdoptionInputs } from './AdoptionInputs';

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
          <AdoptionInputs
            target={cluster.target}
            intent={intent}
            onChange={set}
            findings={findings}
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
