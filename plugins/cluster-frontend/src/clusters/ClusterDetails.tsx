import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { Columns, Hint, Section } from '../ui/layout';
import { Time } from '../ui/Time';
import { AttachKubeconfig } from './AttachKubeconfig';
import { ClusterFacts } from './ClusterFacts';
import { Access } from './sections/Access';
import { Conditions } from './sections/Conditions';
import { Drift } from './sections/Drift';
import { EndDate } from './sections/EndDate';
import { Export } from './sections/Export';
import { History } from './sections/History';
import { Hosts } from './sections/Hosts';
import { Missing } from './sections/Missing';
import { OpenRequest } from './sections/OpenRequest';
import { Pools } from './sections/Pools';
import { RetryButton } from './sections/RetryButton';
import { VersionAndSchedule } from './sections/VersionAndSchedule';
import { StatusSummary } from './StatusSummary';

export function ClusterDetails(props: {
  cluster: Cluster;
  /** For a page that has no header of its own. */
  actions?: ReactNode;
}): JSX.Element {
  const { cluster, actions } = props;
  const { status, openRequestId } = cluster;
  const exists = status.phase !== 'missing';
  const age = status.lastSeen && (
    <Hint>
      As last seen <Time at={status.lastSeen.at} />
    </Hint>
  );
  return (
    <>
      <Section title="Status" aside={actions}>
        <StatusSummary cluster={cluster} />
        <RetryButton cluster={cluster} />
        <Missing cluster={cluster} />
        <EndDate cluster={cluster} />
      </Section>
      {openRequestId && <OpenRequest id={openRequestId} />}
      <Drift cluster={cluster} />
      <Columns
        main={
          <>
            {exists && (
              <>
                <Section title="Access">
                  <Access cluster={cluster} />
                  <AttachKubeconfig cluster={cluster} />
                </Section>
                {status.hosts ? (
                  <Section title="Hosts" aside={age}>
                    <Hosts status={status} />
                  </Section>
                ) : (
                  <Section title="Worker pools" aside={age}>
                    <Pools pools={status.pools} />
                  </Section>
                )}
                <Section title="Conditions" aside={age}>
                  <Conditions status={status} />
                </Section>
              </>
            )}
            <Section title="Details" aside={age}>
              <ClusterFacts cluster={cluster} />
            </Section>
          </>
        }
        side={
          <>
            {exists && (
              <Section title="Version and schedule">
                <VersionAndSchedule cluster={cluster} />
              </Section>
            )}
            <History cluster={cluster} />
            <Section title="Export" aside={age}>
              <Export cluster={cluster} />
            </Section>
          </>
        }
      />
    </>
  );
}
