import type { JsonObject } from '@backstage/types';
import type { Change, Finding } from '@slipway/plugin-cluster-common';
import { compact, difference } from 'lodash';
import type { ManagedCluster } from '../../records';
import {
  instanceNameOf,
  instancesOf,
  machinesOf,
  surveyMachines,
} from '../../shared/openstack/machines';
import { listOf } from '../../shared/suggest';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import { readApplied } from '../stored';
import { checkEtcdKept } from './rules';

/**
 * Holds a new spec against the servers and nodes that are there. After a failed change
 * or a lost server, a run does more than the difference of two specs shows.
 */
export async function planMembers(
  site: Site,
  { id, name, spec: previous, made, secrets }: ManagedCluster,
  spec: JsonObject,
): Promise<{ repairs: Change[]; findings: Finding[] }> {
  const machines = machinesOf(spec);
  if (!machines) return { repairs: [], findings: [] };
  const layout = { cluster: name, machines };
  const survey = await surveyMachines(site.cloud);
  const { found, missing, surplus } = survey(id, layout, made);
  const applied = await readApplied(secrets);

  const [before, after] = [layoutOf(name, previous), layout].map(each =>
    instancesOf(each).map(instance => instance.name),
  );
  const spare = surplus.map(instanceNameOf);
  const deleted = difference(spare, difference(before, after)).sort();
  const remade = missing
    .filter(each => each.pool && before.includes(each.name))
    .map(each => each.name);
  const nodes = applied?.nodes.map(node => node.hostnameOverride) ?? [];
  const dropped = difference(nodes, before, after, spare);
  return {
    findings: applied ? checkEtcdKept(applied, found) : [],
    repairs: compact<Change>([
      deleted.length > 0 && {
        path: 'machines.pools',
        before: deleted,
        description: `Deletes what an unfinished change left, disks included: ${listOf(deleted)}.`,
        disruption: 'destructive',
      },
      remade.length > 0 && {
        path: 'machines',
        after: remade,
        description: `Makes the missing servers anew, with empty disks: ${listOf(remade)}.`,
        disruption: 'rolling',
      },
      dropped.length > 0 && {
        path: 'machines.servers',
        before: dropped,
        description: `Takes out the nodes that an unfinished change brought in: ${listOf(dropped)}. Their pods end.`,
        disruption: 'rolling',
      },
    ]),
  };
}
