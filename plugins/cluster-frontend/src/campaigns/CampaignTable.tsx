import { useRouteRef } from '@backstage/core-plugin-api';
import { useBreakpoint } from '@backstage/ui';
import type { CampaignSummary } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { campaignRouteRef } from '../routes';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { actorName } from '../ui/format';
import { Hint } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { CampaignLink } from './CampaignLink';
import { campaignWord } from './campaignWords';
import { progressOf } from './progress';
import { ProgressBar } from './ProgressBar';

const wideColumns: DataColumn<CampaignSummary>[] = [
  {
    label: 'Progress',
    width: '28%',
    cell: campaign => <ProgressBar campaign={campaign} />,
  },
  {
    label: 'Requested',
    width: '10rem',
    cell: ({ createdAt, requester }) => (
      <>
        <Time at={createdAt} />
        <Hint>by {actorName(requester)}</Hint>
      </>
    ),
  },
];

export function CampaignTable(props: {
  campaigns: CampaignSummary[];
}): JSX.Element {
  const campaignRoute = useRouteRef(campaignRouteRef);
  const wide = useBreakpoint().up('md');
  const columns: DataColumn<CampaignSummary>[] = [
    {
      label: 'Campaign',
      cell: campaign => (
        <>
          <CampaignLink id={campaign.id} weight="bold" standalone>
            {campaign.title}
          </CampaignLink>
          <Hint>{campaign.description}</Hint>
          {!wide && (
            <Hint>
              {progressOf(campaign).text}
              <br />
              {actorName(campaign.requester)}, <Time at={campaign.createdAt} />
            </Hint>
          )}
        </>
      ),
    },
    {
      label: 'State',
      width: '10.5rem',
      cell: campaign => <StatusLabel word={campaignWord(campaign)} />,
    },
    ...(wide ? wideColumns : []),
  ];
  return (
    <DataTable
      label="Campaigns"
      columns={columns}
      items={props.campaigns}
      idOf={({ id }) => id}
      hrefOf={({ id }) => campaignRoute({ id })}
    />
  );
}
