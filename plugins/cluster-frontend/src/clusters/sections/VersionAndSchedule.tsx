import type { Cluster, Outlook } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { explainFailure } from '../../api/failures';
import { useOutlook } from '../../api/queries';
import { declarationOf } from '../../targets/providers';
import { type FactItem, FactList } from '../../ui/FactList';
import { Hint, Inline } from '../../ui/layout';
import { StatusLabel } from '../../ui/StatusLabel';
import { Appointment } from '../../ui/Time';
import { supportWord } from '../clusterWords';

function datesOf({ support, upcoming }: Outlook): FactItem[] {
  const ends = support?.endsAt ? (
    <Appointment at={support.endsAt} />
  ) : (
    'No date is set'
  );
  return [
    { label: 'End of support', value: support && ends },
    ...upcoming.map(({ label, at }) => ({
      label,
      value: <Appointment at={at} />,
    })),
  ];
}

/** The version is known without the target; the dates are not. */
export function VersionAndSchedule(props: { cluster: Cluster }): JSX.Element {
  const { version } = props.cluster.status;
  const { data, error, isLoading } = useOutlook(props.cluster);
  const outlook = error ? undefined : data;
  const distribution = declarationOf(props.cluster.provider)?.distribution;
  const value = version && (
    <Inline>
      {version}
      {outlook && !distribution && (
        <StatusLabel word={supportWord(outlook.support)} />
      )}
    </Inline>
  );
  return (
    <>
      <FactList
        facts={[
          { label: distribution ?? 'Kubernetes', value },
          ...(outlook ? datesOf(outlook) : []),
        ]}
      />
      {!outlook && (
        <Hint>
          {isLoading
            ? 'Loading the dates…'
            : 'The end of support and the next maintenance are not known now.'}{' '}
          {error && explainFailure(error)}
        </Hint>
      )}
    </>
  );
}
