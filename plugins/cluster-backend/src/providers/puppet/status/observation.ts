import type { ClusterStatus, Phase } from '@slipway/plugin-cluster-common';
import {
  type PuppetHost,
  type PuppetModuleVersion,
  puppetRoles,
  type PuppetSpec,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, unionBy } from 'lodash';
import semver from 'semver';
import type { Observation } from '../../provider';
import type { ManagedCluster } from '../../records';
import { listOf } from '../../shared/suggest';
import { hostsOf } from '../ledger';
import { valueOf } from '../parameters';
import { assess, type Assessment, runPuppet } from './health';
import { hostRows } from './hostRows';
import type { Reading } from './reading';
import type { HostState, Revision } from './revision';

/** A cluster as Slipway's records and the control repository have it. */
export interface Sighting {
  cluster: Omit<ManagedCluster, 'secrets'>;
  credentials: Revision['credentials'];
  /** Its newest commit. */
  push?: { operation: string; commit: string; awaitedReview?: string };
}

/** The hosts that run a kubelet. */
export function nodeHostsOf(
  { hosts, hiera }: PuppetSpec,
  moduleVersion: PuppetModuleVersion,
): PuppetHost[] {
  const key = 'k8s::server::node_on_server';
  return hosts.filter(
    host =>
      host.role === 'node' ||
      valueOf({ ...hiera, ...host.hiera }, key, moduleVersion),
  );
}

/** Pure. */
export function observationOf(
  sighting: Sighting,
  reading: Reading,
  moduleVersion: PuppetModuleVersion,
): Observation {
  const { cluster, credentials, push } = sighting;
  const spec = puppetSpecSchema.parse(cluster.spec);
  const answer = 'fault' in reading ? undefined : reading;
  const nodes = (answer?.nodes ?? []).map((node): HostState => {
    const version = plainVersion(node.version);
    return {
      name: node.name,
      isJoined: true,
      isReady: node.ready,
      ...(version && { version }),
    };
  });
  const nodesByName = new Map(nodes.map(node => [node.name, node]));
  const hosts = nodeHostsOf(spec, moduleVersion).map(
    ({ name }) =>
      nodesByName.get(name) ?? { name, isJoined: false, isReady: false },
  );
  const apiVersion = plainVersion(answer?.version);
  const revision: Revision = {
    ...(push && !push.awaitedReview && { landed: push.commit }),
    credentials,
    apiAnswers: Boolean(answer),
    ...(apiVersion && { apiVersion }),
    hosts: unionBy(hosts, nodes, 'name'),
  };

  const known = new Set(hostsOf(spec, cluster).map(({ name }) => name));
  const live =
    'fault' in reading
      ? silence(sighting, spec, reading.fault)
      : assess({
          hosts,
          strangers: [...nodesByName.keys()].filter(name => !known.has(name)),
          apiVersion,
          wantedVersion: wantedVersionOf(spec, moduleVersion),
          serving: reading.serving,
          isUnderWay: !cluster.isIdle,
        });
  const { phase, message } = stageOf(sighting, live, hosts);
  const isHalfMade = ['creating', 'deleting', 'failed'].includes(phase);
  const versions = compact([apiVersion, ...hosts.map(host => host.version)]);
  return {
    name: cluster.name,
    externalId: cluster.id,
    mark: cluster.id,
    spec: cluster.spec,
    revision,
    status: {
      ...live,
      ...(isHalfMade && { health: 'unknown' }),
      ...(phase === 'deleting' && { problems: [] }),
      phase,
      message: message ?? live.message,
      version: semver.sort(versions)[0],
      apiServer: reading.server,
      authority: reading.authority,
      size: { nodes: { min: spec.hosts.length, max: spec.hosts.length } },
      facts: factsOf(spec),
      pools: [],
      hosts: hostRows(spec.hosts, hosts, {
        apiAnswers: revision.apiAnswers,
        isBeingCreated: isBeingCreated(sighting),
      }),
    },
  };
}

function plainVersion(reported?: string): string | undefined {
  return semver.coerce(reported)?.version;
}

/** None if the hosts' own packages decide it. */
function wantedVersionOf(
  { hiera }: PuppetSpec,
  moduleVersion: PuppetModuleVersion,
): string | undefined {
  const packaging = valueOf(hiera, 'k8s::native_packaging', moduleVersion);
  return packaging === 'package' || packaging === 'manual'
    ? undefined
    : plainVersion(String(valueOf(hiera, 'k8s::version', moduleVersion)));
}

function factsOf({ hosts }: PuppetSpec): ClusterStatus['facts'] {
  const labels = { server: 'Servers', node: 'Workers' };
  return puppetRoles.flatMap(role => {
    const names = hosts
      .filter(host => host.role === role)
      .map(host => host.name);
    return names.length > 0
      ? [{ label: labels[role], value: listOf(names) }]
      : [];
  });
}

function isBeingCreated({ cluster, credentials, push }: Sighting): boolean {
  return (
    !cluster.isIdle &&
    credentials === 'generated' &&
    (push?.operation ?? 'create') === 'create'
  );
}

function silence(
  sighting: Sighting,
  { hosts }: PuppetSpec,
  fault: string,
): Assessment {
  const title = 'API server';
  if (isBeingCreated(sighting)) {
    const waiting = listOf(hosts.map(({ name }) => name));
    return {
      health: 'unknown',
      message: `The API is not up yet. Waiting for a Puppet run: ${waiting}.`,
      conditions: [{ title, state: 'progressing', message: fault }],
      problems: [],
    };
  }
  const advice =
    sighting.credentials === 'generated'
      ? `Check that the portal can reach the control-plane URL, and that most of the servers are up. ${runPuppet}.`
      : "Check that the control plane is up, and attach a kubeconfig that may list nodes on the cluster's page.";
  return {
    health: 'unknown',
    message: `The nodes cannot be read. ${fault}`,
    conditions: [{ title, state: 'unknown', message: fault }],
    problems: [
      {
        code: 'nodes-unreadable',
        cause: fault,
        advice,
        whoseMove: 'owner',
        retried: true,
      },
    ],
  };
}

/** Without a message, the nodes tell how the cluster is. */
function stageOf(
  sighting: Sighting,
  { conditions }: Assessment,
  hosts: HostState[],
): { phase: Phase; message?: string } {
  const { cluster, credentials, push } = sighting;
  const review =
    push?.awaitedReview &&
    `The change to the control repository awaits review, as ${push.awaitedReview}.`;
  if (push?.operation === 'delete' && !(review && cluster.isIdle)) {
    return {
      phase: 'deleting',
      message: review ?? 'Each host stops Kubernetes at its next Puppet run.',
    };
  }
  if (
    credentials === 'generated' &&
    (!push || (review && push.operation === 'create'))
  ) {
    return {
      phase: cluster.isIdle ? 'failed' : 'creating',
      message: review ?? "The hosts' data is not in the control repository.",
    };
  }
  // Git does not tell of a rejected review, so one counts only while its request is open.
  if (review && !cluster.isIdle) return { phase: 'updating', message: review };
  if (isBeingCreated(sighting) && !hosts.every(({ isReady }) => isReady)) {
    return { phase: 'creating' };
  }
  if (conditions[0].state === 'unknown') return { phase: 'unknown' };
  const isChanging = conditions.some(({ state }) => state === 'progressing');
  return { phase: isChanging ? 'updating' : 'ready' };
}
