import type { Change } from '@slipway/plugin-cluster-common';
import { rotateTokenAction } from '@slipway/plugin-cluster-common/internal';
import { compact, differenceBy } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, warning } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { type Cluster, findCluster, goneMessage } from '../Cluster';
import { isAdopted } from '../ledger';
import { checkRepository, previewFiles } from '../repository';
import { retirementOf } from '../retirement';
import { foreignTokenMessage } from '../secrets';
import type { Site } from '../Site';
import { examine } from './examine';
import { namesOf, summaryOf, unusableRepository } from './parts';
import { planAdopt } from './planAdopt';
import { planCreate } from './planCreate';
import { planUpdate } from './planUpdate';

type Part = Partial<ProviderPlan>;

export async function plan(
  site: Site,
  input: PlanInput,
): Promise<ProviderPlan> {
  const { intent, cluster: known } = input;
  const { operation, name } = intent;
  const head = await site.git.head();
  if (operation === 'create') return planCreate(site, head, intent);
  if (operation === 'adopt') return planAdopt(site, head, input);

  const cluster = await findCluster(site, name, known?.externalId ?? known?.id);
  if (!cluster) return planMissing(name, operation === 'delete');
  const base = {
    ...emptyPlan,
    ...summaryOf(site, cluster.spec),
    externalId: cluster.id,
  };
  switch (operation) {
    case 'update':
      return {
        ...base,
        ...(await planUpdate(site, head, cluster, intent.patch)),
      };
    case 'operate':
      return {
        ...base,
        ...(await planRotation(site, head, cluster, intent.action)),
      };
    default:
      return {
        ...base,
        ...(await planDelete(site, head, cluster).catch(failure => ({
          findings: [unusableRepository(failure)],
        }))),
      };
  }
}

function planMissing(name: string, isDelete: boolean): ProviderPlan {
  const gone = goneMessage(name);
  const description = `${gone} Slipway forgets it.`;
  return isDelete
    ? { ...emptyPlan, changes: [{ path: '', description, disruption: 'none' }] }
    : { ...emptyPlan, findings: [error('cluster-missing', 'name', gone)] };
}

async function planRotation(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
  action?: string,
): Promise<Part> {
  if (action !== rotateTokenAction) {
    const message = `There is no such action. ${suggest(action, [rotateTokenAction])}`;
    return { findings: [error('action-unknown', 'action', message)] };
  }
  if (isAdopted(cluster.made)) {
    return {
      findings: [error('token-foreign', 'action', foreignTokenMessage)],
    };
  }
  const { findings, changes } = await examine(
    site,
    head,
    cluster,
    cluster.spec,
  );
  const rotation: Change = {
    path: 'action',
    after: action,
    description:
      'Replaces the bootstrap token. The old one works until Puppet has run on a server. Nodes that have joined are not affected.',
    disruption: 'none',
  };
  // Hosts that a cancelled change left behind are for the next change to remove.
  const overwritten = changes.filter(({ path }) => path !== 'hosts');
  return { findings, changes: [rotation, ...overwritten] };
}

async function planDelete(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
): Promise<Part> {
  const { state, hosts } = await retirementOf(site, head, cluster);
  if (hosts.length === 0) {
    const description =
      'The control repository has no data of this cluster. Slipway discards its secrets, and forgets it.';
    return { changes: [{ path: '', description, disruption: 'destructive' }] };
  }
  const untouched = differenceBy(cluster.spec.hosts, hosts, 'name');
  const description = `Stops Kubernetes on ${namesOf(hosts)} at their next Puppet run, with all that runs in the cluster. Once that is confirmed, removes their data. The container runtime and some certificates stay on the hosts.`;
  return {
    changes: [{ path: '', description, disruption: 'destructive' }],
    files: await previewFiles(head, state),
    findings: compact([
      ...(await checkRepository(head, state)),
      untouched.length > 0 &&
        warning(
          'hosts-unmarked',
          'hosts',
          `The data of ${namesOf(untouched)} is gone, or no longer this cluster's. Stop Kubernetes there yourself.`,
        ),
    ]),
  };
}
