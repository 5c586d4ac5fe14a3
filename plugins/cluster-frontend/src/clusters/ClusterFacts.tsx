import type { Cluster } from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { declarationOf } from '../targets/providers';
import { TargetName } from '../targets/TargetName';
import { Code } from '../ui/Code';
import { EntityLink } from '../ui/EntityLink';
import { type FactItem, FactList } from '../ui/FactList';
import { sizeFacts } from '../ui/format';

export function ClusterFacts({
  cluster,
  brief,
}: {
  cluster: Cluster;
  /** For a card: the version, and none of the provider's own facts. */
  brief?: boolean;
}): JSX.Element {
  const { status } = cluster;
  const facts: FactItem[] = [
    { label: 'Target', value: <TargetName name={cluster.target} /> },
    { label: 'Owner', value: <EntityLink entityRef={cluster.owner} /> },
    { label: 'Environment', value: upperFirst(cluster.environment) },
    {
      label: declarationOf(cluster.provider)?.distribution ?? 'Kubernetes',
      value: brief && status.version,
    },
    ...sizeFacts(status.size),
    ...(brief ? [] : status.facts),
    {
      label: 'API server',
      wide: true,
      value: status.apiServer && <Code>{status.apiServer}</Code>,
    },
  ];
  return <FactList facts={facts} />;
}
