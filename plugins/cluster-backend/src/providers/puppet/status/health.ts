import type {
  ClusterStatus,
  Health,
  Problem,
} from '@slipway/plugin-cluster-common';
import { compact, uniq } from 'lodash';
import semver from 'semver';
import { listOf } from '../../shared/suggest';
import type { Answer } from './reading';
import type { HostState } from './revision';

export interface Survey {
  /** The hosts that should be Nodes. */
  hosts: HostState[];
  strangers: string[];
  apiVersion?: string;
  /** The spec's. */
  wantedVersion?: string;
  serving: Answer['serving'];
  /** Whether a request is running or converging. */
  isUnderWay: boolean;
}

interface Check extends Pick<Problem, 'code' | 'advice'> {
  condition: string;
  says: string;
  /** Puppet's next run mends it, so it is no problem while a request is under way. */
  awaitsPuppet?: boolean;
  find: (survey: Survey) => string[];
}

export type Assessment = Pick<
  ClusterStatus,
  'health' | 'message' | 'conditions' | 'problems'
>;

export const runPuppet =
  'Agents run every 30 minutes by default. Run "puppet agent --test" on the hosts to see what holds them up';

function hostsWhere(
  test: (host: HostState, survey: Survey) => boolean,
): Check['find'] {
  return survey =>
    survey.hosts.filter(host => test(host, survey)).map(({ name }) => name);
}

/** Kubernetes's policy: never newer than the API server, and at most three minors older, or two below 1.25. */
function isSkewed({ version }: HostState, { apiVersion }: Survey): boolean {
  if (!version || !apiVersion) return false;
  const minor = semver.minor(version);
  const lag = semver.minor(apiVersion) - minor;
  return lag < 0 || lag > (minor < 25 ? 2 : 3);
}

/** An upgrade's version counts as approved only after its last step, so servers get ahead of it. */
function isOffVersion(
  version: string | undefined,
  { wantedVersion, isUnderWay }: Survey,
): boolean {
  if (!version || !wantedVersion) return false;
  return isUnderWay
    ? semver.lt(version, wantedVersion)
    : version !== wantedVersion;
}

/** Causes come before their effects: the first failure becomes the message. */
const checks: Check[] = [
  {
    code: 'host-not-joined',
    condition: 'Hosts',
    says: 'Waiting for a Puppet run',
    awaitsPuppet: true,
    advice: `${runPuppet}. A node can join only after a server's second run.`,
    find: hostsWhere(({ isJoined }) => !isJoined),
  },
  {
    code: 'node-not-ready',
    condition: 'Nodes',
    says: 'Not ready',
    advice:
      'Check that the host runs and that the cluster has a pod network, and read the conditions in "kubectl describe node".',
    find: hostsWhere(({ isJoined, isReady }) => isJoined && !isReady),
  },
  {
    code: 'node-unknown',
    condition: 'Hosts',
    says: "Not among the cluster's hosts",
    advice:
      'A Node is named after the fact networking.fqdn. If a cancelled change added the host, repair the cluster. If it is none of your hosts, delete the Node and rotate the bootstrap token.',
    find: ({ strangers }) => strangers,
  },
  {
    code: 'version-pending',
    condition: 'Versions',
    says: 'Not on the approved version',
    awaitsPuppet: true,
    advice: `${runPuppet}, and check that the control repository is deployed.`,
    find: survey =>
      [{ name: 'the API server', version: survey.apiVersion }, ...survey.hosts]
        .filter(({ version }) => isOffVersion(version, survey))
        .map(({ name, version }) => `${name} (${version})`),
  },
  {
    code: 'version-skew',
    condition: 'Versions',
    says: "Too far from the API server's version",
    awaitsPuppet: true,
    advice:
      'A kubelet may not be newer than the API server, nor more than three minor versions older. Upgrade the servers first.',
    find: hostsWhere(isSkewed),
  },
  {
    code: 'serving-unapproved',
    condition: 'Serving certificates',
    says: 'Not approved',
    advice:
      'Logs and exec fail on these nodes. Read the request in "kubectl get csr", and approve it yourself only if it is right.',
    find: ({ serving }) =>
      'fault' in serving
        ? []
        : serving.unapproved.map(({ host, reason }) => `${host} (${reason})`),
  },
];

/** Holds a cluster's Nodes against its hosts. Pure. */
export function assess(survey: Survey): Assessment {
  const { hosts, serving, isUnderWay } = survey;
  const failures = checks.flatMap(check => {
    const found = check.find(survey);
    const cause = `${check.says}: ${listOf(found)}.`;
    const isExpected = isUnderWay && Boolean(check.awaitsPuppet);
    return found.length > 0 ? [{ ...check, cause, isExpected }] : [];
  });
  const conditions = uniq(checks.map(({ condition }) => condition)).map(
    (title): ClusterStatus['conditions'][number] => {
      if (title === 'Serving certificates' && 'fault' in serving) {
        return { title, state: 'unknown', message: serving.fault };
      }
      const own = failures.filter(({ condition }) => condition === title);
      if (own.length === 0) return { title, state: 'ok' };
      return {
        title,
        state: own.every(each => each.isExpected) ? 'progressing' : 'failing',
        message: own.map(({ cause }) => cause).join(' '),
      };
    },
  );
  const ready = hosts.filter(({ isReady }) => isReady).length;
  let health: Health = failures.length > 0 ? 'degraded' : 'healthy';
  if (ready === 0) health = 'unhealthy';

  return {
    health,
    message: compact([
      `${ready} of ${hosts.length} nodes ready.`,
      failures[0]?.cause,
    ]).join(' '),
    conditions: [{ title: 'API server', state: 'ok' }, ...conditions],
    problems: failures
      .filter(({ isExpected }) => !isExpected)
      .map(({ code, cause, advice, awaitsPuppet = false }) => ({
        code,
        cause,
        advice,
        whoseMove: 'owner',
        retried: awaitsPuppet,
      })),
  };
}
