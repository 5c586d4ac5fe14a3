import type { JSX } from 'react';
import { useSearchParams } from 'react-router-dom';
import { PageBody, PageTitle } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { useCampaign } from '../queries';
import { CampaignForm } from './CampaignForm';
import { draftOf } from './draft';

function FormOfCopy({ id }: { id: string }): JSX.Element {
  return (
    <Loaded query={useCampaign(id)} what="the campaign to copy">
      {campaign => <CampaignForm initial={draftOf(campaign)} />}
    </Loaded>
  );
}

export function NewCampaignPage(): JSX.Element {
  const copied = useSearchParams()[0].get('copy');
  return (
    <PageBody>
      <PageTitle
        title="New campaign"
        subtitle="Slipway plans the change for each cluster, and shows you the plans before anything is submitted."
      />
      {copied ? <FormOfCopy id={copied} /> : <CampaignForm initial={{}} />}
    </PageBody>
  );
}
