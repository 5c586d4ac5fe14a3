import {
  type Change,
  type Finding,
  hasErrors,
} from '@slipway/plugin-cluster-common';
import type { PuppetSpec } from '@slipway/plugin-cluster-common/internal';
import { differenceBy } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import { error, formatPath } from '../../shared/findings';
import type { Cluster } from '../Cluster';
import { keys } from '../data/keys';
import type { KeyEdit } from '../edits';
import { isAdopted, lastPushOf } from '../ledger';
import { parametersOf } from '../parameters';
import { markedHosts } from '../repository';
import { checkChange } from '../rules';
import type { Site } from '../Site';
import { type Transition, transitionOf } from '../transition';
import { namesOf, unusableRepository } from './parts';

export interface Examination {
  /** Absent if the repository cannot take the spec. */
  transition?: Transition;
  changes: Change[];
  findings: Finding[];
}

/** All that giving a cluster this spec would change now. Steps hold it against what was approved. */
export async function examine(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
  spec: PuppetSpec,
): Promise<Examination> {
  const { moduleVersion } = site.config;
  const own = checkChange(cluster.spec, spec, { moduleVersion });
  const refuse = (obstacles: Finding[]): Examination => ({
    changes: own.changes,
    findings: [...own.findings, ...obstacles],
  });
  let transition: Transition;
  try {
    const unfinished = await checkBuilt(head, cluster);
    if (hasErrors(unfinished)) return refuse(unfinished);
    transition = await transitionOf(site, head, cluster, spec);
  } catch (failure) {
    return refuse([unusableRepository(failure)]);
  }
  if (hasErrors(transition.findings)) return refuse(transition.findings);

  const strays = differenceBy(transition.leaving, cluster.spec.hosts, 'name');
  return {
    transition,
    findings: [
      ...own.findings,
      ...transition.findings,
      ...checkNoDowngrade(transition.ahead),
    ],
    changes: [
      ...own.changes,
      ...strays.map(({ name }): Change => ({
        path: 'hosts',
        before: name,
        description: `Drains and removes ${name}, whose data an unfinished change has left in the repository.`,
        disruption: 'destructive',
      })),
      ...transition.overwritten.map(each => overwriting(site, each)),
    ],
  };
}

async function checkBuilt(
  head: Snapshot,
  cluster: Cluster,
): Promise<Finding[]> {
  const { made, secrets, spec } = cluster;
  if (
    isAdopted(made) ||
    (await markedHosts(head, cluster, spec.hosts)).length > 0
  ) {
    return [];
  }
  const push = await lastPushOf(secrets);
  const advice =
    push?.review && push.operation === 'create'
      ? `Merge ${push.review} first. If it was rejected, delete the cluster.`
      : 'Retry the request that made it, or delete it.';
  const message = `The control repository has no data of this cluster. ${advice}`;
  return [error('cluster-unfinished', '', message)];
}

function checkNoDowngrade(ahead: KeyEdit[]): Finding[] {
  if (ahead.length === 0) return [];
  const [{ found }] = ahead;
  const message = `The repository already gives ${found} to ${namesOf(ahead.map(({ host }) => host))}, and Kubernetes cannot be downgraded. Upgrade the cluster to ${found} first.`;
  return [
    error('upgrade-unfinished', formatPath(['hiera', keys.version]), message),
  ];
}

/** Shows no value, since the one that is there may be a secret. */
function overwriting(
  { config }: Site,
  { place, key = '' }: Transition['overwritten'][number],
): Change {
  const { onChange } = parametersOf(config.moduleVersion).get(key) ?? {};
  return {
    path: place,
    description: `Overwrites ${place}, which is not as Slipway would write it.`,
    disruption: onChange === 'quiet' ? 'none' : 'rolling',
  };
}
