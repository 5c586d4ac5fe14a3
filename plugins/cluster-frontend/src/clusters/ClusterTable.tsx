import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text, useBreakpoint } from '@backstage/ui';
import type { ClusterSummary } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { clusterRouteRef } from '../routes';
import { TargetName } from '../targets/TargetName';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { formatRange, shortName } from '../ui/format';
import { Hint } from '../ui/layout';
import { ClusterLabels } from './ClusterLabels';

function observed(
  { status }: ClusterSummary,
  value: string | undefined,
): ReactNode {
  return (
    <Text color={status.lastSeen ? 'secondary' : 'primary'}>
      {value ?? '–'}
    </Text>
  );
}

const wideColumns: DataColumn<ClusterSummary>[] = [
  {
    label: 'Target',
    width: '26%',
    cell: ({ target }) => <TargetName name={target} />,
  },
  {
    label: 'Version',
    width: '9%',
    cell: cluster => observed(cluster, cluster.status.version),
  },
  {
    label: 'Nodes',
    width: '8%',
    cell: cluster =>
      observed(
        cluster,
        cluster.status.size && formatRange(cluster.status.size.nodes),
      ),
  },
  { label: 'Owner', width: '12%', cell: ({ owner }) => shortName(owner) },
];

export function ClusterTable(props: {
  clusters: ClusterSummary[];
  /** For a card: only the name and the status. */
  narrow?: boolean;
}): JSX.Element {
  const clusterRoute = useRouteRef(clusterRouteRef);
  const wide = useBreakpoint().up('md') && !props.narrow;
  const hrefOf = ({ target, name }: ClusterSummary): string =>
    clusterRoute({ target, name });

  const columns: DataColumn<ClusterSummary>[] = [
    {
      label: 'Name',
      cell: cluster => (
        <>
          <Link
            href={hrefOf(cluster)}
            weight="bold"
            color={cluster.status.lastSeen ? 'secondary' : 'primary'}
            standalone
          >
            {cluster.name}
          </Link>
          <Hint>
            {cluster.managed ? 'Managed' : 'Discovered'} · {cluster.environment}
          </Hint>
          {!wide && (
            <Hint>
              <TargetName name={cluster.target} />
            </Hint>
          )}
        </>
      ),
    },
    {
      label: 'Status',
      width: wide ? '24%' : '46%',
      cell: cluster => <ClusterLabels cluster={cluster} />,
    },
    ...(wide ? wideColumns : []),
  ];

  return (
    <DataTable
      label="Clusters"
      columns={columns}
      items={props.clusters}
      idOf={({ target, name }) => `${target}/${name}`}
      hrefOf={hrefOf}
    />
  );
}
