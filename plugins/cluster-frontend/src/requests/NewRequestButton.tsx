import { ButtonLink } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import { gardenerDeclaration } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCaller } from '../api/queries';
import { GuardedButton } from '../ui/GuardedButton';
import { useFormLink } from './useFormLink';

const look = {
  variant: 'primary',
  iconStart: <RiAddLine aria-hidden />,
  children: 'Request a cluster',
} as const;

export function NewRequestButton(): JSX.Element | null {
  const form = useFormLink(gardenerDeclaration.id, 'create');
  const verdict = useCaller().data?.can.request;
  if (!form) {
    return null;
  }
  return verdict?.allowed === false ? (
    <GuardedButton {...look} verdict={verdict} />
  ) : (
    <ButtonLink {...look} href={form} />
  );
}
