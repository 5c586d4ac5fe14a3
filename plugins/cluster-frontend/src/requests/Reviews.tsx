import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { CampaignLink } from '../campaigns/CampaignLink';
import { nameRules } from '../plan/policyWords';
import { requestRouteRef } from '../routes';
import { BallotView } from './BallotView';

/** What approved a request, or has yet to. */
export function Reviews({ request }: { request: ClusterRequest }): JSX.Element {
  const { plan, campaignId, approvedIn, approvedBy, state } = request;
  const requestRoute = useRouteRef(requestRouteRef);
  if (campaignId) {
    return (
      <Text as="p">
        This needs no votes of its own. Its plan was approved with{' '}
        <CampaignLink id={campaignId}>the campaign</CampaignLink>.
      </Text>
    );
  }
  if (approvedIn) {
    return (
      <Text as="p">
        This needs no votes. It was approved with{' '}
        <Link href={requestRoute({ id: approvedIn })}>
          the request that set the end date
        </Link>
        .
      </Text>
    );
  }
  if (approvedBy === 'automatic') {
    return (
      <Text as="p">
        Approved automatically by {nameRules(plan.policy, 'approve')}.
      </Text>
    );
  }
  return (
    <BallotView
      ballot={{ ...request, reviews: plan.reviews }}
      pending={state === 'pending'}
    />
  );
}
