import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, type LinkProps } from '@backstage/ui';
import type { JSX } from 'react';
import { campaignRouteRef } from '../routes';

export function CampaignLink({
  id,
  ...link
}: Omit<LinkProps, 'href'> & { id: string }): JSX.Element {
  const campaignRoute = useRouteRef(campaignRouteRef);
  return <Link {...link} href={campaignRoute({ id })} />;
}
