import { Flex, Text } from '@backstage/ui';
import type { Cluster, ClusterStatus } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { stringify } from 'yaml';
import { ClusterRequests } from '../requests/ClusterRequests';
import { FactList } from '../ui/FactList';
import { FileView } from '../ui/FileView';
import { formatRange } from '../ui/format';
import { Columns, Hint, Section } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { Time } from '../ui/Time';
import { ClusterFacts } from './ClusterFacts';
import { conditionWords } from './clusterWords';
import { StatusSummary } from './StatusSummary';

function Pools({ pools }: Pick<ClusterStatus, 'pools'>): JSX.Element {
  if (pools.length === 0) {
    return <Text color="secondary">No worker pools are reported.</Text>;
  }
  return (
    <>
      {pools.map(pool => (
        <Flex key={pool.name} direction="column" gap="2">
          <Text as="h4" weight="bold">
            {pool.name}
          </Text>
          <FactList
            facts={[
              { label: 'Machine type', value: pool.machineType },
              { label: 'Nodes', value: formatRange(pool) },
              { label: 'Image', value: pool.image },
              { label: 'Zones', value: pool.zones.join(', ') },
            ]}
          />
        </Flex>
      ))}
    </>
  );
}

function Conditions({ status }: { status: ClusterStatus }): JSX.Element {
  if (status.conditions.length === 0) {
    return <Text color="secondary">No conditions are reported.</Text>;
  }
  return (
    <Rows label="Conditions">
      {status.conditions.map(({ title, state, message }) => {
        const word = conditionWords[state];
        return (
          <RowItem
            key={title}
            lead={
              <StatusLabel
                word={status.lastSeen ? { ...word, tone: 'neutral' } : word}
              />
            }
          >
            {title}
            {message && <Hint>{message}</Hint>}
          </RowItem>
        );
      })}
    </Rows>
  );
}

export function ClusterDetails({ cluster }: { cluster: Cluster }): JSX.Element {
  const { status } = cluster;
  const age = status.lastSeen && (
    <Hint>
      As last seen <Time at={status.lastSeen.at} />
    </Hint>
  );
  return (
    <>
      <Section title="Status">
        <StatusSummary cluster={cluster} />
      </Section>
      <Columns
        main={
          <>
            <Section title="Details" aside={age}>
              <ClusterFacts cluster={cluster} />
            </Section>

            <Section title="Spec" aside={age}>
              <FileView
                name={`${cluster.name}.yaml`}
                // Kubernetes reads YAML 1.1, where a bare `no` is not text.
                content={stringify(cluster.spec, { version: '1.1' })}
              />
            </Section>
          </>
        }
        side={
          <>
            <Section title="Conditions" aside={age}>
              <Conditions status={status} />
            </Section>
            <Section title="Worker pools" aside={age}>
              <Pools pools={status.pools} />
            </Section>
            <Section title="Requests">
              <ClusterRequests cluster={cluster} />
            </Section>
          </>
        }
      />
    </>
  );
}
