import { ButtonLink } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import { gardenerDeclaration } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useFormLink } from './useFormLink';

export function NewRequestButton(): JSX.Element | null {
  const form = useFormLink(gardenerDeclaration.id, 'create');
  return form ? (
    <ButtonLink
      variant="primary"
      href={form}
      iconStart={<RiAddLine aria-hidden />}
    >
      Request a cluster
    </ButtonLink>
  ) : null;
}
