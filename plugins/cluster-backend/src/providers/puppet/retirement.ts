import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { differenceBy, intersectionBy } from 'lodash';
import type { Snapshot } from '../../connectors/git';
import { type Cluster, stateOf } from './Cluster';
import type { WantedState } from './data';
import { claimedHosts, isAdopted } from './ledger';
import { markedHosts } from './repository';
import type { Site } from './Site';

/** What a delete writes, and for which hosts: only those whose data is this cluster's, which for a half-made one are none. */
export async function retirementOf(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
): Promise<{ state: WantedState; hosts: PuppetHost[] }> {
  const { spec, made } = cluster;
  const claimed = claimedHosts(made);
  const owned = new Set([
    ...(claimed.length > 0 ? await markedHosts(head, cluster, claimed) : []),
    ...(isAdopted(made) ? spec.hosts.map(({ name }) => name) : []),
  ]);
  const hosts = claimed.filter(({ name }) => owned.has(name));
  const retired = { ...spec, hosts: intersectionBy(spec.hosts, hosts, 'name') };
  return {
    hosts,
    state: {
      ...stateOf(site, cluster, retired),
      leaving: differenceBy(hosts, spec.hosts, 'name'),
      isRetired: true,
    },
  };
}
