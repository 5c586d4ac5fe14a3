import { Button } from '@backstage/ui';
import type { Target } from '@slipway/plugin-cluster-common';
import groupBy from 'lodash/groupBy';
import { type JSX, useState } from 'react';
import { useCaller, useTargets } from '../api/queries';
import { StateFileDialog } from './forms/StateFileDialog';
import { providerFormsOf } from './providerForms';

function ProviderButton({
  targets,
}: {
  targets: Target[];
}): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const form = providerFormsOf(targets[0]).fileAdoption;
  if (!form) return null;
  return (
    <>
      <Button variant="secondary" onPress={() => setOpen(true)}>
        {form.label}
      </Button>
      {open && (
        <StateFileDialog
          form={form}
          targets={targets}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** One for each provider that has a target, and whose clusters cannot be discovered. */
export function AdoptFromFileButtons(): JSX.Element | null {
  const verdict = useCaller().data?.can.request;
  const byProvider = groupBy(useTargets().data, 'provider');
  if (verdict?.allowed === false) return null;
  return (
    <>
      {Object.entries(byProvider).map(([provider, targets]) => (
        <ProviderButton key={provider} targets={targets} />
      ))}
    </>
  );
}
