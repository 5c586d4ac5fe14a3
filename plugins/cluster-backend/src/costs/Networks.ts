import type { JsonObject } from '@backstage/types';
import type { ClusterRef, Finding } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { differenceBy } from 'lodash';
import { formatClusterRef } from '../inventory/clusterRow';
import type { Targets } from '../targets/Targets';
import { DerivedCache, type Stamp } from './DerivedCache';
import {
  findClustersOn,
  findOpenClaimsOn,
  readClaims,
  readClusters,
} from './holdingStore';
import { specAfter } from './usageOf';
import { type Neighbour, warnOfOverlaps } from './warnOfOverlaps';

/** Knows the node ranges on each routed network. */
export class Networks {
  private readonly claims = new DerivedCache<Neighbour>();
  private readonly clusters = new DerivedCache<Neighbour>();

  constructor(
    private readonly db: Knex,
    private readonly targets: Targets,
  ) {}

  /** Looks at the neighbours only for a range that the cluster does not have yet. */
  async check(
    cluster: ClusterRef & { today?: JsonObject; after: JsonObject },
  ): Promise<Finding[]> {
    const { network, provider } = this.targets.get(cluster.target);
    const ranges = differenceBy(
      provider.nodeRanges(cluster.after),
      provider.nodeRanges(cluster.today ?? {}),
      'cidr',
    );
    if (!network || ranges.length === 0) {
      return [];
    }
    const own = formatClusterRef(cluster);
    const neighbours = await this.neighboursOn(network);
    return warnOfOverlaps(
      ranges,
      neighbours.filter(({ ref }) => ref !== own),
      network,
    );
  }

  private async neighboursOn(network: string): Promise<Neighbour[]> {
    const { db, targets } = this;
    const routed = targets.all
      .filter(target => target.network === network)
      .map(({ name }) => name);
    const requested = await this.claims.read(
      await findOpenClaimsOn(db, routed),
      async changed =>
        (await readClaims(db, changed)).map(({ plan, cluster, ...claim }) =>
          this.entryOf(
            claim,
            specAfter(targets.get(claim.target), plan, cluster),
          ),
        ),
    );
    const existing = await this.clusters.read(
      await findClustersOn(db, routed),
      async changed =>
        (await readClusters(db, changed)).map(row =>
          this.entryOf(row, JSON.parse(row.spec)),
        ),
    );
    return [...requested, ...existing];
  }

  private entryOf(
    { key, version, ...ref }: Stamp & ClusterRef,
    spec: JsonObject,
  ): Stamp & { value: Neighbour } {
    const ranges = this.targets.get(ref.target).provider.nodeRanges(spec);
    return { key, version, value: { ref: formatClusterRef(ref), ranges } };
  }
}
