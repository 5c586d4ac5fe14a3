import { RiMapPinLine } from '@remixicon/react';
import type { JSX } from 'react';
import { LiveData } from '../api/LiveData';
import { useCaller, useTargets } from '../api/queries';
import { EmptyState, PageBody, PageTitle, Panel } from '../ui/layout';
import { Loaded, NotPermitted } from '../ui/Loaded';
import { TargetCard } from './TargetCard';

function TargetCards(): JSX.Element {
  return (
    <Loaded query={useTargets()} what="the targets">
      {targets =>
        targets.length > 0 ? (
          targets.map(target => (
            <TargetCard key={target.name} target={target} />
          ))
        ) : (
          <Panel>
            <EmptyState
              icon={RiMapPinLine}
              title="No targets yet"
              description="Add one under cluster.targets in the portal's config, and restart the backend."
            />
          </Panel>
        )
      }
    </Loaded>
  );
}

function Targets(): JSX.Element {
  return (
    <PageBody>
      <PageTitle
        title="Where clusters are made"
        subtitle="Each target is asked when you open this page."
      />
      <Loaded query={useCaller()} what="the targets">
        {({ approver }) =>
          approver ? (
            <TargetCards />
          ) : (
            <NotPermitted
              what="the targets' checks"
              reason="They are for the platform team, which approves requests."
            />
          )
        }
      </Loaded>
    </PageBody>
  );
}

export function TargetsPage(): JSX.Element {
  return (
    <LiveData>
      <Targets />
    </LiveData>
  );
}
