import { chunk } from 'lodash';
import pLimit from 'p-limit';
import type { Holding, Usage } from '../costs/usage';
import { usageOfCluster } from '../costs/usageOf';
import type { Database } from '../database/Database';
import type { Targets } from '../targets/Targets';
import { readDocuments, type Stamp } from './overviewStore';

interface Entry {
  hash: Stamp['observation_hash'];
  usage?: Usage;
  readAt: number;
}

/** Few enough that pricing them does not hold up other calls. */
const batchSize = 100;
const keptMs = 24 * 3600_000;

/** Only its provider can price a cluster, from its whole spec. So that is done once for each observation. */
export class UsageCache {
  private readonly entries = new Map<string, Entry>();
  /** Callers who come at once take turns, and find each other's work done. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly deps: { database: Database; targets: Targets },
  ) {}

  async refresh(stamps: Stamp[]): Promise<void> {
    for (const [id, { readAt }] of this.entries) {
      if (readAt < Date.now() - keptMs) {
        this.entries.delete(id);
      }
    }
    for (const batch of chunk(this.outdated(stamps), batchSize)) {
      await this.inTurn(() => this.price(this.outdated(batch)));
    }
  }

  /** As of the last refresh. A cluster that takes nothing is left out. */
  holdingsOf(stamps: Stamp[]): Holding[] {
    return stamps.flatMap(({ cluster_id, target, name }) => {
      const usage = this.entries.get(cluster_id)?.usage;
      return usage ? [{ target, name, usage }] : [];
    });
  }

  /** Of a row without a hash, nothing tells whether it has changed. */
  private outdated(stamps: Stamp[]): Stamp[] {
    return stamps.filter(
      ({ cluster_id, observation_hash: hash }) =>
        hash === null || this.entries.get(cluster_id)?.hash !== hash,
    );
  }

  private async price(stamps: Stamp[]): Promise<void> {
    const { database, targets } = this.deps;
    const ids = stamps.map(stamp => stamp.cluster_id);
    for (const row of await readDocuments(database.db, ids)) {
      const usage = usageOfCluster(targets.find(row.target), row);
      this.entries.set(row.cluster_id, {
        hash: row.observation_hash,
        usage: usage && { ...usage, footprint: undefined },
        readAt: Date.now(),
      });
    }
  }
}
