import { useApi } from '@backstage/core-plugin-api';
import { Button, Link, Text } from '@backstage/ui';
import type { Target, TargetCheckup } from '@slipway/plugin-cluster-common';
import { providerDeclarations } from '@slipway/plugin-cluster-common/internal';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { useListLink } from '../overview/useListLink';
import { FactList } from '../ui/FactList';
import { Inline, Part, Section } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { Notice } from '../ui/Notice';
import { StatusLabel } from '../ui/StatusLabel';
import { Appointment, Time } from '../ui/Time';
import { TargetName } from './TargetName';
import { verdictOn } from './targetWords';

function Sight({ target }: { target: Target }): JSX.Element {
  const { name, observed, lastSeenAt } = target;
  const listLink = useListLink();
  return (
    <Inline>
      {observed && 'Current.'}
      {!observed && !lastSeenAt && 'Never seen.'}
      {!observed && lastSeenAt && (
        <span>
          Last seen <Time at={lastSeenAt} />.
        </span>
      )}
      <Link href={listLink({ target: name })}>Its clusters</Link>
    </Inline>
  );
}

function Findings(props: {
  target: Target;
  checkup: TargetCheckup;
}): JSX.Element {
  const { target, checkup } = props;
  const { description, credentials, missingRights, advice } = checkup;
  const provider = providerDeclarations.find(
    ({ id }) => id === target.provider,
  );
  const verdict = verdictOn(target, checkup);
  const cause = checkup.error ?? target.error;
  return (
    <>
      <FactList
        facts={[
          { label: 'State', value: <StatusLabel word={verdict} /> },
          { label: 'Name', value: <TargetName name={target.name} /> },
          { label: 'Provider', value: provider?.title ?? target.provider },
          { label: 'Inventory', value: <Sight target={target} /> },
          { label: 'Checked', value: <Time at={checkup.checkedAt} /> },
          {
            label: 'Credentials expire',
            value: credentials ? (
              <Appointment at={credentials.expiresAt} />
            ) : (
              'They state no end.'
            ),
          },
          { label: 'Place', value: description, wide: true },
        ]}
      />
      {missingRights.length > 0 && (
        <Part title="Missing rights">
          <Text as="p">{missingRights.join(', ')}</Text>
        </Part>
      )}
      {(cause || advice.length > 0) && (
        <Notice
          status={verdict.tone === 'bad' ? 'danger' : 'warning'}
          title={cause ?? 'What to do'}
        >
          {advice.join(' ')}
        </Notice>
      )}
    </>
  );
}

/** Asks for itself, so that a slow target holds up no other card. */
export function TargetCard({ target }: { target: Target }): JSX.Element {
  const api = useApi(clusterApiRef);
  const query = useQuery({
    queryKey: ['checkup', target.name],
    queryFn: () => api.checkTarget(target.name),
    refetchOnWindowFocus: false,
  });
  return (
    <Section
      title={target.title}
      aside={
        <Button
          variant="secondary"
          loading={query.isRefetching}
          onPress={() => query.refetch()}
        >
          Check again
        </Button>
      }
    >
      <Loaded query={query} what={`the check of ${target.name}`}>
        {checkup => <Findings target={target} checkup={checkup} />}
      </Loaded>
    </Section>
  );
}
