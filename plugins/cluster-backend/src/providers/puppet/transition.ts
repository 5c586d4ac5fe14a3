import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  PuppetHost,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { differenceBy, intersectionBy, unionBy } from 'lodash';
import semver from 'semver';
import type { Snapshot } from '../../connectors/git';
import { type Cluster, sealedOf, stateOf } from './Cluster';
import type { WantedState } from './data';
import { keys } from './data/keys';
import { editsTowards, type KeyEdit } from './edits';
import { claimedHosts } from './ledger';
import { valueOf } from './parameters';
import { markedHosts } from './repository';
import type { Site } from './Site';

const proxyTag = 'k8s::server::resources::kube_proxy_tag';

/** The way from what the repository says now to a spec. */
export interface Transition {
  /** With the nodes and kube-proxy held back, if there is an upgrade. */
  first: WantedState;
  last: WantedState;
  /** The new version. */
  upgrade?: string;
  joining: PuppetHost[];
  /** Includes the hosts that a cancelled change has left behind. */
  leaving: PuppetHost[];
  /** What is neither as approved nor as wanted: somebody's edit, or a cancelled change's. */
  overwritten: { place: string; key?: string }[];
  /** Hosts that have been given a newer version than the spec's. */
  ahead: KeyEdit[];
  /** Of the repository. */
  findings: Finding[];
}

/** Worked out from the repository each time, so that a repeated step takes back nothing that a later one has written. */
export async function transitionOf(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
  after: PuppetSpec,
): Promise<Transition> {
  const before = cluster.spec;
  const [from, to] = [before, after].map(({ hiera }) =>
    String(valueOf(hiera, keys.version, site.config.moduleVersion)),
  );
  const upgrade = from === to ? undefined : to;
  const leaving = await leavingHosts(head, cluster, after);
  const last = { ...stateOf(site, cluster, after), leaving };

  const secrets = await sealedOf(site, cluster);
  const edits = await editsTowards(head, last, secrets);
  const unapproved = await editsTowards(head, stateOf(site, cluster), secrets);
  const staged = upgrade ? [keys.version, proxyTag] : [];
  const ofStages = edits.ofKeys.filter(({ key }) => staged.includes(key));
  return {
    first: ofStages.length > 0 ? heldBack(last, ofStages, before, from) : last,
    last,
    upgrade,
    joining: differenceBy(after.hosts, before.hosts, 'name'),
    leaving,
    overwritten: [
      ...intersectionBy(edits.ofKeys, unapproved.ofKeys, 'place').filter(
        ({ key }) => !staged.includes(key),
      ),
      ...edits.ofClasses.map(place => ({ place })),
    ],
    ahead: edits.ofKeys.filter(
      ({ key, found }) => key === keys.version && isNewer(found, to),
    ),
    findings: edits.findings,
  };
}

/** Neither a kubelet nor kube-proxy may be newer than any API server. */
function heldBack(
  last: WantedState,
  pending: KeyEdit[],
  before: PuppetSpec,
  from: string,
): WantedState {
  const { spec } = last;
  const tag = before.hiera[proxyTag] ?? `v${from}`;
  const versions = pending
    .filter(({ key, host }) => key === keys.version && host.role === 'node')
    .map(({ host, found }) => [host.name, isNewer(found, from) ? found : from]);
  return {
    ...last,
    spec: { ...spec, hiera: { ...spec.hiera, [proxyTag]: tag } },
    versions: Object.fromEntries(versions),
  };
}

function isNewer(found: unknown, version: string): boolean {
  return semver.satisfies(String(found), `>${version}`);
}

async function leavingHosts(
  head: Snapshot,
  cluster: Cluster,
  after: PuppetSpec,
): Promise<PuppetHost[]> {
  // One that is no longer claimed has been removed by an earlier try.
  const claimed = differenceBy(claimedHosts(cluster.made), after.hosts, 'name');
  if (claimed.length === 0) return [];
  const marked = await markedHosts(head, cluster, claimed);
  return unionBy(
    intersectionBy(cluster.spec.hosts, claimed, 'name'),
    claimed.filter(({ name }) => marked.includes(name)),
    'name',
  );
}
