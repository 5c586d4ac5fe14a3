import type { ClusterStatus, Health } from '@slipway/plugin-cluster-common';
import { compact, uniq } from 'lodash';
import semver from 'semver';
import { checks, type Instance, matchNodes } from './checks';
import type { NodeReading, WorkloadNode } from './nodes';

export type { Instance };

export interface Verification {
  /** Every instance is a sound, ready node, and there is no other. */
  verified: boolean;
  /** To spread into the cluster's status. The message says what is still missing. */
  status: Pick<
    ClusterStatus,
    | 'health'
    | 'message'
    | 'version'
    | 'apiServer'
    | 'authority'
    | 'conditions'
    | 'problems'
  >;
}

const namesShown = 5;

/** Holds a cluster's nodes against the instances that should be its nodes. Pure. */
export function verifyNodes(
  reading: NodeReading,
  instances: Instance[],
): Verification {
  if ('fault' in reading) return unreadable(reading);

  const matching = matchNodes(reading.nodes, instances);
  const failures = checks.flatMap(({ find, says, condition, ...problem }) => {
    const found = find(matching);
    if (found.length === 0) return [];
    const cause = `${says}: ${listOf(found)}.`;
    return { condition, problem: { ...problem, cause, retried: false } };
  });
  const conditions = uniq(checks.map(({ condition }) => condition)).map(
    (title): ClusterStatus['conditions'][number] => {
      const message = failures
        .filter(({ condition }) => condition === title)
        .map(({ problem }) => problem.cause)
        .join(' ');
      if (message) return { title, state: 'failing', message };
      return { title, state: matching.pairs.length > 0 ? 'ok' : 'unknown' };
    },
  );
  const ready = matching.pairs.filter(({ node }) => node.ready).length;
  let health: Health = failures.length > 0 ? 'degraded' : 'healthy';
  if (ready === 0) health = 'unhealthy';

  return {
    verified: health === 'healthy',
    status: {
      health,
      message: compact([
        `${ready} of ${instances.length} nodes ready.`,
        failures[0]?.problem.cause,
      ]).join(' '),
      version: oldestVersion(matching.pairs.map(({ node }) => node)),
      apiServer: reading.server,
      authority: reading.authority,
      conditions: [{ title: 'API server', state: 'ok' }, ...conditions],
      problems: failures.map(({ problem }) => problem),
    },
  };
}

function unreadable(
  reading: Extract<NodeReading, { fault: string }>,
): Verification {
  const { server, authority, fault } = reading;
  return {
    verified: false,
    status: {
      health: 'unknown',
      message: `The nodes cannot be read. ${fault}`,
      apiServer: server,
      authority,
      conditions: [{ title: 'API server', state: 'unknown', message: fault }],
      problems: [
        {
          code: 'nodes-unreadable',
          cause: fault,
          advice:
            "Check that the control plane is up, that the portal can reach it, and that the kubeconfig's credentials are valid and may list nodes.",
          whoseMove: 'owner',
          retried: true,
        },
      ],
    },
  };
}

function listOf(names: string[]): string {
  const shown = names.slice(0, namesShown).join(', ');
  const more = names.length - namesShown;
  return more > 0 ? `${shown} and ${more} more` : shown;
}

/** Such as `1.30.5`. An upgrade is not done until the last node has it. */
function oldestVersion(nodes: WorkloadNode[]): string | undefined {
  const versions = compact(nodes.map(({ version }) => semver.coerce(version)));
  return semver.sort(versions)[0]?.version;
}
