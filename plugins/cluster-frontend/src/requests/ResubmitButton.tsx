import { ButtonLink } from '@backstage/ui';
import { RiPencilLine } from '@remixicon/react';
import {
  type ClusterRequest,
  openStates,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useFormLink } from './useFormLink';

export function ResubmitButton(props: {
  request: ClusterRequest;
}): JSX.Element | null {
  const { provider, state, intent, owner, reason } = props.request;
  const { operation, ...fields } = intent;
  const form = useFormLink(provider, operation);
  if (!form || state === 'succeeded' || openStates.includes(state)) {
    return null;
  }
  const formData = JSON.stringify({ ...fields, owner, reason });
  return (
    <ButtonLink
      variant="secondary"
      href={`${form}?${new URLSearchParams({ formData })}`}
      iconStart={<RiPencilLine aria-hidden />}
    >
      Edit and resubmit
    </ButtonLink>
  );
}
