import { useRouteRef } from '@backstage/core-plugin-api';
import { Link } from '@backstage/ui';
import {
  type RemixiconComponentType,
  RiCloseCircleLine,
  RiEyeOffLine,
  RiFlowChart,
  RiGitBranchLine,
  RiHeartPulseLine,
  RiInboxLine,
} from '@remixicon/react';
import type { Overview } from '@slipway/plugin-cluster-common';
import sumBy from 'lodash/sumBy';
import type { JSX } from 'react';
import { campaignsRouteRef, requestsRouteRef } from '../routes';
import type { Tone } from './Chart';
import styles from './overview.module.css';
import { formatCount } from './overviewWords';
import { useWaitingCampaigns } from './queries';
import { useListLink } from './useListLink';

function Tile(props: {
  href: string;
  label: string;
  /** Absent while it is not known. */
  count?: number;
  tone: Tone;
  icon: RemixiconComponentType;
}): JSX.Element {
  const { href, label, count, tone, icon: Icon } = props;
  return (
    <li>
      <Link
        href={href}
        className={styles.tile}
        data-tone={count ? tone : 'neutral'}
      >
        <span className={styles.count}>
          <Icon aria-hidden size={20} />
          {count === undefined ? '–' : formatCount(count)}
        </span>{' '}
        {label}
      </Link>
    </li>
  );
}

export function Attention({ overview }: { overview: Overview }): JSX.Element {
  const listLink = useListLink();
  const campaigns = useWaitingCampaigns();
  const unhealthy = overview.health.filter(each => each.health === 'unhealthy');
  return (
    <ul className={styles.tiles} aria-label="What needs attention">
      <Tile
        href={`${useRouteRef(requestsRouteRef)()}?view=waiting`}
        label="Requests to review"
        count={overview.waitingRequests}
        tone="busy"
        icon={RiInboxLine}
      />
      <Tile
        href={`${useRouteRef(campaignsRouteRef)()}?view=waiting`}
        label={
          campaigns.error ? 'Could not load campaigns' : 'Campaigns to review'
        }
        count={campaigns.error ? undefined : campaigns.data}
        tone="busy"
        icon={RiFlowChart}
      />
      <Tile
        href={listLink({ health: 'unhealthy' })}
        label="Unhealthy"
        count={sumBy(unhealthy, 'clusters')}
        tone="bad"
        icon={RiHeartPulseLine}
      />
      <Tile
        href={listLink({ phase: 'failed' })}
        label="Failed"
        count={overview.failed}
        tone="bad"
        icon={RiCloseCircleLine}
      />
      <Tile
        href={listLink({ phase: 'missing' })}
        label="Missing"
        count={overview.missing}
        tone="bad"
        icon={RiEyeOffLine}
      />
      <Tile
        href={listLink({ drifted: true })}
        label="Drifted"
        count={sumBy(overview.drifted, 'clusters')}
        tone="warning"
        icon={RiGitBranchLine}
      />
    </ul>
  );
}
