import { useRouteRef } from '@backstage/core-plugin-api';
import { Link, Text, useBreakpoint } from '@backstage/ui';
import type {
  ClusterRef,
  ClusterSummary,
} from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { clusterRouteRef } from '../routes';
import { TargetName } from '../targets/TargetName';
import { type DataColumn, DataTable, type Sorting } from '../ui/DataTable';
import { formatRange, shortName } from '../ui/format';
import { Hint } from '../ui/layout';
import { ClusterLabels } from './ClusterLabels';

export const idOf = ({ target, name }: ClusterRef): string =>
  `${target}/${name}`;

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
    sortKey: 'target',
    width: '25%',
    cell: ({ target }) => <TargetName name={target} />,
  },
  {
    label: 'Version',
    sortKey: 'version',
    width: '10%',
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
  {
    label: 'Owner',
    sortKey: 'owner',
    width: '12%',
    cell: ({ owner }) => shortName(owner),
  },
];

export function ClusterTable(props: {
  clusters: ClusterSummary[];
  /** For a card: only the name and the status. */
  narrow?: boolean;
  sorting?: Sorting;
  /** Those that only keep their place, and whose status is no longer known. */
  departed?: ClusterSummary[];
}): JSX.Element {
  const clusterRoute = useRouteRef(clusterRouteRef);
  const wide = useBreakpoint().up('md') && !props.narrow;
  const hrefOf = ({ target, name }: ClusterSummary): string =>
    clusterRoute({ target, name });

  const columns: DataColumn<ClusterSummary>[] = [
    {
      label: 'Name',
      sortKey: 'name',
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
      sortKey: 'health',
      width: wide ? '24%' : '46%',
      cell: cluster =>
        props.departed?.includes(cluster) ? (
          <Hint>No longer on this page</Hint>
        ) : (
          <ClusterLabels cluster={cluster} />
        ),
    },
    ...(wide ? wideColumns : []),
  ];

  return (
    <DataTable
      label="Clusters"
      columns={columns}
      items={props.clusters}
      idOf={idOf}
      hrefOf={hrefOf}
      sorting={props.sorting}
    />
  );
}
