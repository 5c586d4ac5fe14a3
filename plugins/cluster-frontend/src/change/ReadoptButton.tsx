import { Button } from '@backstage/ui';
import { RiPencilLine } from '@remixicon/react';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { useCaller, useTargets } from '../api/queries';
import { StateFileDialog } from './forms/StateFileDialog';
import { providerFormsOf } from './providerForms';

/** Resubmits an adoption from a file, whose cluster has no page to do it on. */
export function ReadoptButton({
  request,
}: {
  request: ClusterRequest;
}): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const verdict = useCaller().data?.can.request;
  const targets = (useTargets().data ?? []).filter(
    ({ provider }) => provider === request.provider,
  );
  const form = providerFormsOf(request).fileAdoption;
  if (!form || targets.length === 0 || verdict?.allowed === false) return null;
  return (
    <>
      <Button
        variant="secondary"
        iconStart={<RiPencilLine aria-hidden />}
        onPress={() => setOpen(true)}
      >
        Edit and resubmit
      </Button>
      {open && (
        <StateFileDialog
          form={form}
          targets={targets}
          earlier={request}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
