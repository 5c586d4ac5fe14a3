import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Flex, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { LoadedCluster } from '../clusters/LoadedCluster';
import { StatusSummary } from '../clusters/StatusSummary';
import { clusterRouteRef } from '../routes';
import { TargetName } from '../targets/TargetName';
import { EntityLink } from '../ui/EntityLink';
import { FactList } from '../ui/FactList';
import { Inline, Panel, Section } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import styles from './RequestStatus.module.css';
import { requestMeanings, requestWords } from './requestWords';
import { ResubmitButton } from './ResubmitButton';

export function RequestStatus({
  request,
}: {
  request: ClusterRequest;
}): JSX.Element {
  const { state, message, target, name } = request;
  const clusterRoute = useRouteRef(clusterRouteRef);
  const written = request.steps.every(
    step => step.state === 'succeeded' || step.state === 'skipped',
  );
  return (
    <>
      <Panel>
        <div className={styles.status}>
          <Flex direction="column" gap="2" role="status">
            <Inline>
              <StatusLabel word={requestWords[state]} />
              <Text>{requestMeanings[state]}</Text>
            </Inline>
            {message && <Text as="p">{message}</Text>}
          </Flex>
          {written && (
            <ButtonLink
              variant="secondary"
              href={clusterRoute({ target, name })}
            >
              Open cluster
            </ButtonLink>
          )}
          <ResubmitButton request={request} />
        </div>
        <div className={styles.about}>
          <FactList
            facts={[
              { label: 'Target', value: <TargetName name={target} /> },
              {
                label: 'Owner',
                value: <EntityLink entityRef={request.owner} />,
              },
              { label: 'Environment', value: upperFirst(request.environment) },
              { label: 'Reason', value: request.reason, wide: true },
            ]}
          />
        </div>
      </Panel>
      {state === 'converging' && (
        <Section title="Cluster status">
          <LoadedCluster clusterRef={{ target, name }}>
            {cluster => <StatusSummary cluster={cluster} />}
          </LoadedCluster>
        </Section>
      )}
    </>
  );
}
