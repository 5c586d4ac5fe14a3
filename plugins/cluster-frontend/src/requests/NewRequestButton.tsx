import { Button, ButtonLink, Menu, MenuItem, MenuTrigger } from '@backstage/ui';
import { RiAddLine, RiArrowDownSLine } from '@remixicon/react';
import {
  type ProviderDeclaration,
  providerDeclarations,
} from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { useCaller, useTargets } from '../api/queries';
import { GuardedButton } from '../ui/GuardedButton';
import { useFormLink } from './useFormLink';

const look = {
  variant: 'primary',
  iconStart: <RiAddLine aria-hidden />,
  children: 'Request a cluster',
} as const;

const noTarget = {
  allowed: false,
  reason: 'The platform team has not added a target yet.',
};

function ProviderEntry(props: { provider: ProviderDeclaration }): JSX.Element {
  const { id, title } = props.provider;
  return (
    <MenuItem id={id} href={useFormLink(id, 'create')}>
      {title}
    </MenuItem>
  );
}

/** Leads to the form of a provider that has a target, by a menu if there are several. */
export function NewRequestButton(): JSX.Element | null {
  const verdict = useCaller().data?.can.request;
  const { data: targets, isPending } = useTargets();
  // If the targets cannot be listed, the form says so.
  const providers = providerDeclarations.filter(
    ({ id }) => targets?.some(({ provider }) => provider === id) ?? true,
  );
  const form = useFormLink(
    (providers[0] ?? providerDeclarations[0]).id,
    'create',
  );

  if (!form || isPending) return null;
  if (verdict?.allowed === false) {
    return <GuardedButton {...look} verdict={verdict} />;
  }
  if (providers.length === 0) {
    return <GuardedButton {...look} verdict={noTarget} />;
  }
  if (providers.length === 1) return <ButtonLink {...look} href={form} />;
  return (
    <MenuTrigger>
      <Button {...look} iconEnd={<RiArrowDownSLine aria-hidden />} />
      <Menu placement="bottom end">
        {providers.map(provider => (
          <ProviderEntry key={provider.id} provider={provider} />
        ))}
      </Menu>
    </MenuTrigger>
  );
}
