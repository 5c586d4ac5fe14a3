import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiFlowChart } from '@remixicon/react';
import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCaller } from '../api/queries';
import { filterQuery } from '../campaigns/filterQuery';
import { newCampaignRouteRef } from '../routes';

/** Absent for those who may not request, as the page's title already tells them why. */
export function StartCampaignButton(props: {
  filter: ClusterFilter;
}): JSX.Element | null {
  const { filter } = props;
  const form = useRouteRef(newCampaignRouteRef);
  if (useCaller().data?.can.request.allowed === false) {
    return null;
  }
  // Adoption is the only change that a discovered cluster takes.
  const query = filterQuery(
    filter,
    filter.managed === false ? { change: 'adopt' } : {},
  );
  return (
    <ButtonLink
      variant="secondary"
      iconStart={<RiFlowChart aria-hidden />}
      href={`${form()}?${query}`}
    >
      Start a campaign
    </ButtonLink>
  );
}
