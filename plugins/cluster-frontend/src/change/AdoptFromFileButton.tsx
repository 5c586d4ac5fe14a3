import { Button } from '@backstage/ui';
import { type JSX, useState } from 'react';
import { useCaller, useTargets } from '../api/queries';
import { declarationOf } from '../targets/providers';
import { StateFileDialog } from './forms/StateFileDialog';

/** Shows only where a target's clusters cannot be discovered. */
export function AdoptFromFileButton(): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const verdict = useCaller().data?.can.request;
  const targets = (useTargets().data ?? []).filter(
    ({ provider }) => declarationOf(provider)?.stateFile,
  );
  if (targets.length === 0 || verdict?.allowed === false) return null;
  return (
    <>
      <Button variant="secondary" onPress={() => setOpen(true)}>
        Adopt from a state file
      </Button>
      {open && (
        <StateFileDialog targets={targets} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
