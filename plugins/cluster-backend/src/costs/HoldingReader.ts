import type { ClusterRef } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { compact, omit } from 'lodash';
import type { Timing } from '../config/readSettings';
import type { Targets } from '../targets/Targets';
import { DerivedCache, type Stamp } from './DerivedCache';
import { Holdings } from './Holdings';
import {
  type ClusterStamp,
  findClaimsOf,
  findClustersOf,
  readClaims,
  readClusters,
} from './holdingStore';
import type { Holding, Usage } from './usage';
import { specAfter, usageAfter, usageOfCluster } from './usageOf';

function entryOf(
  { key, version, target, name }: Stamp & ClusterRef,
  usage?: Usage,
): Stamp & { value: Holding | undefined } {
  const value = usage && { target, name, usage: omit(usage, 'footprint') };
  return { key, version, value };
}

/** Only its provider can price a cluster, from its whole spec. So that is done once for each observation. */
export class HoldingReader {
  private readonly claims = new DerivedCache<Holding | undefined>();
  private readonly clusters = new DerivedCache<Holding | undefined>();

  constructor(private readonly deps: { targets: Targets; timing: Timing }) {}

  async ofOwner(db: Knex, owner: string): Promise<Holdings> {
    const { leaseMs } = this.deps.timing;
    // Requests first: one that ends between the two reads is in its cluster's row by then.
    return new Holdings([
      ...(await this.ofClaims(db, await findClaimsOf(db, owner, leaseMs))),
      ...(await this.ofClusters(db, await findClustersOf(db, owner))),
    ]);
  }

  /** A cluster that takes nothing is left out. */
  async ofClusters(db: Knex, stamps: ClusterStamp[]): Promise<Holding[]> {
    const { targets } = this.deps;
    const holdings = await this.clusters.read(stamps, async changed =>
      (await readClusters(db, changed)).map(row =>
        entryOf(row, usageOfCluster(targets.find(row.target), row)),
      ),
    );
    return compact(holdings);
  }

  private async ofClaims(db: Knex, stamps: Stamp[]): Promise<Holding[]> {
    const holdings = await this.claims.read(stamps, async changed =>
      (await readClaims(db, changed)).map(({ plan, cluster, ...claim }) => {
        const target = this.deps.targets.find(claim.target);
        return entryOf(
          claim,
          target &&
            usageAfter(target, plan, specAfter(target, plan, cluster), cluster),
        );
      }),
    );
    return compact(holdings);
  }
}
