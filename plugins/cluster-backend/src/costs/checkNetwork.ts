import type { JsonObject } from '@backstage/types';
import type { ClusterRef, Finding } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { differenceBy, uniq } from 'lodash';
import { formatClusterRef } from '../inventory/clusterRow';
import type { NodeRange } from '../providers/provider';
import { overlaps, parseRange } from '../providers/shared/addressRanges';
import { warning } from '../providers/shared/findings';
import type { Targets } from '../targets/Targets';
import { readOpenClaimsOn, readSpecsOn } from './holdingStore';
import { specAfter } from './usageOf';

export interface Neighbour {
  ref: string;
  ranges: NodeRange[];
}

const namesShown = 3;

/** Gives away nothing of a neighbour but its name. */
export function warnOfOverlaps(
  ranges: NodeRange[],
  neighbours: Neighbour[],
  network: string,
): Finding[] {
  return ranges.flatMap(({ path, cidr }) => {
    const own = parseRange(cidr);
    const clashes = (other: NodeRange): boolean => {
      const range = parseRange(other.cidr);
      return Boolean(own && range && overlaps(own, range));
    };
    const refs = uniq(
      neighbours
        .filter(each => each.ranges.some(clashes))
        .map(({ ref }) => ref),
    ).sort();
    if (refs.length === 0) {
      return [];
    }
    const rest = refs.length - namesShown;
    const names = new Intl.ListFormat('en').format([
      ...refs.slice(0, namesShown),
      ...(rest > 0 ? [`${rest} more`] : []),
    ]);
    return warning(
      'node-range-overlap',
      path,
      `${cidr} overlaps the node range of ${names} on the routed network ${network}, so traffic between them cannot be routed. Choose a free range.`,
    );
  });
}

/** Looks at the neighbours only for a range that the cluster does not have yet. */
export async function checkNetwork(
  db: Knex,
  targets: Targets,
  cluster: ClusterRef & { today?: JsonObject; after: JsonObject },
): Promise<Finding[]> {
  const { network, provider } = targets.get(cluster.target);
  const ranges = differenceBy(
    provider.nodeRanges(cluster.after),
    provider.nodeRanges(cluster.today ?? {}),
    'cidr',
  );
  if (!network || ranges.length === 0) {
    return [];
  }

  const routed = targets.all
    .filter(target => target.network === network)
    .map(({ name }) => name);
  const neighbour = (ref: ClusterRef, spec: JsonObject): Neighbour => ({
    ref: formatClusterRef(ref),
    ranges: targets.get(ref.target).provider.nodeRanges(spec),
  });
  const requested = (await readOpenClaimsOn(db, routed)).map(claim =>
    neighbour(
      claim,
      specAfter(targets.get(claim.target), claim.plan, claim.cluster),
    ),
  );
  const existing = (await readSpecsOn(db, routed)).map(row =>
    neighbour(row, JSON.parse(row.spec)),
  );
  return warnOfOverlaps(
    ranges,
    [...requested, ...existing].filter(
      ({ ref }) => ref !== formatClusterRef(cluster),
    ),
    network,
  );
}
