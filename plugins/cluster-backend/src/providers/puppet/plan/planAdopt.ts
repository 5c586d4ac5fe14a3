import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetSpec } from '@slipway/plugin-cluster-common/internal';
import { compact, differenceBy, uniq } from 'lodash';
import semver from 'semver';
import type { Snapshot } from '../../../connectors/git';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, formatPath, warning } from '../../shared/findings';
import { readNodes, type WorkloadNode } from '../../shared/workload';
import { keys } from '../data/keys';
import { checkRepository } from '../repository';
import { checkSpec } from '../rules';
import type { Site } from '../Site';
import { nodeHostsOf } from '../status';
import { contextOf, namesOf, summaryOf } from './parts';
import { checkName } from './planCreate';

export async function planAdopt(
  site: Site,
  head: Snapshot,
  { intent: { name, spec: given }, stateFile = '' }: PlanInput,
): Promise<ProviderPlan> {
  const { allowedServers, config } = site;
  const reading = await readNodes(stateFile, { allowedServers });
  const findings = [
    ...(await checkName(site, name)),
    ...('fault' in reading
      ? [error('kubeconfig-unusable', 'stateFile', reading.fault)]
      : []),
  ];
  const checked = await checkImported(site, name, given);
  findings.push(...checked.findings);
  if (!checked.spec) return { ...emptyPlan, findings };

  const nodes = 'nodes' in reading ? reading.nodes : undefined;
  const spec = withRunningVersion(checked.spec, nodes ?? []);
  findings.push(
    ...(nodes ? checkNodes(site, spec, nodes) : []),
    ...(await checkRepository(head, {
      cluster: { name },
      moduleVersion: config.moduleVersion,
      spec,
      adopted: { before: spec },
    })),
  );
  return {
    ...emptyPlan,
    ...summaryOf(site, spec),
    pinned: { spec },
    findings,
    changes: [
      {
        path: '',
        description: `Slipway starts to manage ${namesOf(spec.hosts)}, and keeps the kubeconfig for their status. The repository, the CAs and the bootstrap token are not touched.`,
        disruption: 'none',
      },
    ],
  };
}

async function checkImported(
  site: Site,
  name: string,
  given?: JsonObject,
): Promise<ReturnType<typeof checkSpec>> {
  const message =
    "An adoption needs the cluster's hosts and settings. Import its Hiera files.";
  return given
    ? checkSpec(given, { ...(await contextOf(site, name)), isAdopted: true })
    : { findings: [error('field-missing', 'spec', message)] };
}

/** The oldest first. */
function versionsOf(nodes: WorkloadNode[]): string[] {
  const versions = nodes.map(node => semver.coerce(node.version)?.version);
  return semver.sort(uniq(compact(versions)));
}

/** The version may be in a level of the hierarchy that was not imported. */
function withRunningVersion(
  spec: PuppetSpec,
  nodes: WorkloadNode[],
): PuppetSpec {
  const [running] = versionsOf(nodes);
  return running
    ? { ...spec, hiera: { [keys.version]: running, ...spec.hiera } }
    : spec;
}

function checkNodes(
  { config }: Site,
  spec: PuppetSpec,
  nodes: WorkloadNode[],
): Finding[] {
  const strangers = differenceBy(nodes, spec.hosts, 'name');
  if (strangers.length > 0 && strangers.length === nodes.length) {
    const message = `None of the hosts is a Node of the kubeconfig's cluster, which has ${namesOf(nodes)}. Check that it is the right kubeconfig, and name each host as its Node is named.`;
    return [error('cluster-mismatch', 'stateFile', message)];
  }
  const expected = nodeHostsOf(spec, config.moduleVersion);
  const missing = differenceBy(expected, nodes, 'name');
  const version = String(spec.hiera[keys.version]);
  const running = versionsOf(nodes);
  return compact([
    strangers.length > 0 &&
      warning(
        'nodes-unlisted',
        'hosts',
        `The cluster also has ${namesOf(strangers)}. Slipway will neither upgrade nor stop a host that is not listed.`,
      ),
    missing.length > 0 &&
      warning(
        'hosts-not-joined',
        'hosts',
        `The cluster has no Node for ${namesOf(missing)}.`,
      ),
    running.length > 0 &&
      !running.includes(version) &&
      error(
        'version-mismatch',
        formatPath(['hiera', keys.version]),
        `The nodes run ${running.join(' and ')}, not ${version}. Give the version that runs, since upgrades start from it.`,
      ),
  ]);
}
