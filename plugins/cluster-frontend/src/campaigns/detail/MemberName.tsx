import { useRouteRef } from '@backstage/core-plugin-api';
import { Link } from '@backstage/ui';
import type { CampaignMember } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { clusterRouteRef } from '../../routes';

export function MemberName(props: { member: CampaignMember }): JSX.Element {
  const { target, name, line, state } = props.member;
  const clusterRoute = useRouteRef(clusterRouteRef);
  // An excluded row of a file may name no cluster.
  return line !== undefined && state === 'excluded' ? (
    <b>{name || 'No name'}</b>
  ) : (
    <Link href={clusterRoute({ target, name })} weight="bold" standalone>
      {name}
    </Link>
  );
}
