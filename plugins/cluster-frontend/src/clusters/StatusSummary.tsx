import { Alert, Flex, Text } from '@backstage/ui';
import type { Cluster, Problem } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Code } from '../ui/Code';
import { shortName } from '../ui/format';
import { ClusterLabels } from './ClusterLabels';
import { headline, progressOf, whoseMove } from './clusterWords';
import styles from './StatusSummary.module.css';

function ProblemAlert(props: { problem: Problem; owner: string }): JSX.Element {
  const { problem, owner } = props;
  return (
    <Alert
      status={problem.retried ? 'warning' : 'danger'}
      icon
      title={whoseMove(problem, shortName(owner))}
      description={
        <Flex direction="column" gap="2">
          <span>
            {problem.advice}{' '}
            {problem.retried
              ? 'The provider keeps trying by itself.'
              : 'The provider does not try again by itself.'}
          </span>
          <Code>{problem.cause}</Code>
        </Flex>
      }
    />
  );
}

/** Is it working, and if not, what is to be done and by whom? */
export function StatusSummary(props: { cluster: Cluster }): JSX.Element {
  const { status, owner } = props.cluster;
  const progress = progressOf(status);
  // Advice from before the target went out of sight may no longer hold.
  const problems = status.lastSeen ? [] : status.problems;
  // Each piece of advice is said once, with its problem.
  const message = problems
    .reduce((rest, { advice }) => rest.replace(advice, ''), status.message)
    .trim();
  return (
    <Flex direction="column" gap="3">
      <ClusterLabels cluster={props.cluster} />
      <Flex direction="column" gap="1">
        <Text as="p" variant="body-large" weight="bold" aria-live="polite">
          {headline(status)}
        </Text>
        {message && (
          <Text as="p" color="secondary" className={styles.message}>
            {message}
          </Text>
        )}
      </Flex>
      {progress !== undefined && (
        <progress
          className={styles.progress}
          aria-label="Progress"
          max={100}
          value={progress}
        />
      )}
      {problems.map((problem, index) => (
        <ProblemAlert key={index} problem={problem} owner={owner} />
      ))}
    </Flex>
  );
}
