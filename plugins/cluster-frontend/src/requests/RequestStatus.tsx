import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Flex, Text } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useCluster } from '../api/queries';
import { AttachKubeconfig } from '../clusters/AttachKubeconfig';
import { StatusSummary } from '../clusters/StatusSummary';
import { clusterRouteRef } from '../routes';
import { declarationOf } from '../targets/providers';
import { TargetName } from '../targets/TargetName';
import { EntityLink } from '../ui/EntityLink';
import { FactList } from '../ui/FactList';
import { readable } from '../ui/format';
import { Inline, Panel, Section } from '../ui/layout';
import { Loaded } from '../ui/Loaded';
import { StatusLabel } from '../ui/StatusLabel';
import styles from './RequestStatus.module.css';
import { stateMeaning, stateWord } from './requestWords';
import { ResubmitButton } from './ResubmitButton';
import { RiskLabels } from './RiskLabels';
import { RollBackButton } from './RollBackButton';

export function RequestStatus({
  request,
}: {
  request: ClusterRequest;
}): JSX.Element {
  const { state, message, target, name } = request;
  const clusterRoute = useRouteRef(clusterRouteRef);
  const waiting = state === 'converging' && request.waitsFor === 'person';
  const bringsCluster =
    request.operation === 'create' ||
    (request.operation === 'adopt' &&
      declarationOf(request.provider)?.stateFile);
  // Before its steps, such a request has no cluster to miss.
  const shouldExist =
    !bringsCluster ||
    request.steps.every(
      step => step.state === 'succeeded' || step.state === 'skipped',
    );
  const query = useCluster({ target, name }, { enabled: shouldExist });
  const gone = shouldExist && query.data === null;
  const cluster = query.data ?? undefined;
  return (
    <>
      <Panel>
        <div className={styles.status}>
          <Flex direction="column" gap="2" role="status">
            <Inline>
              <StatusLabel word={stateWord(request)} />
              <RiskLabels risk={request} />
              <Text>{stateMeaning(request)}</Text>
            </Inline>
            {message && state !== 'failed' && (
              <Text as="p">{readable(message)}</Text>
            )}
            {waiting && cluster?.status.awaitsKubeconfig && (
              <AttachKubeconfig cluster={cluster} />
            )}
            {gone && (
              <Text as="p" color="secondary">
                The cluster no longer exists.
              </Text>
            )}
          </Flex>
          {shouldExist && (
            <ButtonLink
              variant="secondary"
              href={clusterRoute({ target, name })}
            >
              {gone ? 'See its history' : 'Open cluster'}
            </ButtonLink>
          )}
          <ResubmitButton request={request} cluster={cluster} />
          {cluster && <RollBackButton request={request} cluster={cluster} />}
        </div>
        <div className={styles.about}>
          <FactList
            facts={[
              { label: 'Reason', value: request.reason, wide: true },
              { label: 'Target', value: <TargetName name={target} /> },
              {
                label: 'Owner',
                value: <EntityLink entityRef={request.owner} />,
              },
            ]}
          />
        </div>
      </Panel>
      {(state === 'converging' || request.waitsFor) && cluster && (
        <Section title="Cluster status">
          <Loaded query={query} what="the cluster">
            {() => <StatusSummary cluster={cluster} />}
          </Loaded>
        </Section>
      )}
    </>
  );
}
