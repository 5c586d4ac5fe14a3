import { RiStackLine } from '@remixicon/react';
import type { Overview } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { ClusterQueryProvider } from '../api/ClusterQueryProvider';
import { useTargets } from '../api/queries';
import { NewRequestButton } from '../requests/NewRequestButton';
import { UnobservedTargets } from '../targets/UnobservedTargets';
import { EmptyState, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Attention } from './Attention';
import { CostChart } from './CostChart';
import { DriftChart } from './DriftChart';
import { ExpiryChart } from './ExpiryChart';
import { HealthChart } from './HealthChart';
import styles from './overview.module.css';
import { clustersIn } from './overviewWords';
import { useOverview } from './queries';
import { VersionChart } from './VersionChart';

function Charts({ overview }: { overview: Overview }): JSX.Element {
  if (overview.total === 0) {
    return (
      <Panel>
        <EmptyState
          icon={RiStackLine}
          title="No clusters yet"
          description="Their health, versions and costs appear here."
          action={<NewRequestButton />}
        />
      </Panel>
    );
  }
  return (
    <div className={styles.charts}>
      <div>
        <HealthChart counts={overview.health} />
        <ExpiryChart expiring={overview.expiring} />
        <DriftChart drifted={overview.drifted} />
      </div>
      <div>
        <VersionChart overview={overview} />
        <CostChart costs={overview.costs} currency={overview.currency} />
      </div>
    </div>
  );
}

function Fleet(): JSX.Element {
  const query = useOverview();
  const targets = useTargets();
  const total = query.data?.total;
  return (
    <PageBody>
      <PageTitle
        title={total ? `${clustersIn(total)} at a glance` : 'At a glance'}
        subtitle="Each figure and bar opens its list."
      />
      <UnobservedTargets targets={targets.data ?? []} />
      <Loaded query={query} what="the overview">
        {overview => (
          <>
            <Attention overview={overview} />
            <Charts overview={overview} />
          </>
        )}
      </Loaded>
    </PageBody>
  );
}

export function OverviewPage(): JSX.Element {
  return (
    <ClusterQueryProvider>
      <Fleet />
    </ClusterQueryProvider>
  );
}
