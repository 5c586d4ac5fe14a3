import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Flex, Link, Text } from '@backstage/ui';
import type { JSX } from 'react';
import styles from '../../requests/RequestStatus.module.css';
import { RiskLabels } from '../../requests/RiskLabels';
import { clustersRouteRef, newCampaignRouteRef } from '../../routes';
import { FactList } from '../../ui/FactList';
import { readable } from '../../ui/format';
import { Inline, Panel } from '../../ui/layout';
import { StatusLabel } from '../../ui/StatusLabel';
import { campaignMeanings, campaignWord } from '../campaignWords';
import { filterQuery } from '../filterQuery';
import { ProgressBar } from '../ProgressBar';
import { type ActionProps, CampaignButtons } from './CampaignButtons';
import { campaignActions } from './campaignActions';
import {
  describeFilter,
  describeRollout,
  describeWaves,
} from './describeCampaign';

export function CampaignStatus(props: ActionProps): JSX.Element {
  const { campaign } = props;
  const { id, state, message, filter, change, digest } = campaign;
  const clustersRoute = useRouteRef(clustersRouteRef);
  const formRoute = useRouteRef(newCampaignRouteRef);
  const mayCopy =
    state === 'draft' ||
    (campaignActions.repeat.states.includes(state) &&
      campaign.can.repeat.allowed);
  return (
    <Panel>
      <div className={styles.status}>
        <Flex direction="column" gap="2" role="status">
          <Inline>
            <StatusLabel word={campaignWord(campaign)} />
            {digest && <RiskLabels risk={campaign} />}
            <Text>{campaignMeanings[state]}</Text>
          </Inline>
          {message && state !== 'stopped' && (
            <Text as="p">{readable(message)}</Text>
          )}
        </Flex>
        {mayCopy && (
          <ButtonLink
            variant="secondary"
            href={`${formRoute()}?${filterQuery(filter, { change: change.kind, copy: id })}`}
          >
            Edit a copy
          </ButtonLink>
        )}
        <CampaignButtons
          {...props}
          actions={['resume', 'pause', 'repeat', 'cancel']}
        />
      </div>
      <Flex direction="column" gap="4" className={styles.about}>
        <ProgressBar campaign={campaign} aside={describeWaves(campaign)} />
        <FactList
          facts={[
            { label: 'Change', value: campaign.description },
            {
              label: 'Filter',
              value: (
                <Link href={`${clustersRoute()}?${filterQuery(filter)}`}>
                  {describeFilter(filter)}
                </Link>
              ),
            },
            { label: 'Rollout', value: describeRollout(campaign.rollout) },
            { label: 'Reason', value: campaign.reason },
          ]}
        />
      </Flex>
    </Panel>
  );
}
