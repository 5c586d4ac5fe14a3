import { Text } from '@backstage/ui';
import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { FactList } from '../../ui/FactList';
import { formatRange } from '../../ui/format';
import { Part } from '../../ui/layout';

export function Pools({ pools }: Pick<ClusterStatus, 'pools'>): JSX.Element {
  if (pools.length === 0) {
    return <Text color="secondary">No worker pools are reported.</Text>;
  }
  return (
    <>
      {pools.map(pool => (
        <Part key={pool.name} title={pool.name}>
          <FactList
            dense
            facts={[
              { label: 'Machine type', value: pool.machineType },
              { label: 'Nodes', value: formatRange(pool) },
              { label: 'Image', value: pool.image },
              { label: 'Zones', value: pool.zones.join(', ') },
            ]}
          />
        </Part>
      ))}
    </>
  );
}
