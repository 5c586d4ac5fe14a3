import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { Knex } from 'knex';
import { difference, without } from 'lodash';
import type { Timing } from '../config/readSettings';
import { now } from '../database/clock';
import type { Database } from '../database/Database';
import { KeyRing } from '../keys/KeyRing';
import type { Keys } from '../keys/keysSchema';
import { SecretStore } from './SecretStore';

/** How many sweeps a replica may miss before its key counts as out of use. */
const missedSweeps = 3;

/** Keeps the stored secrets under the first key, and only as long as they are needed. */
export class SecretKeeper {
  readonly store: SecretStore;
  private readonly said = new Set<string>();

  /** Throws if a stored secret needs a key that is not in the config. */
  static async open(deps: {
    database: Database;
    keys: Pick<Keys, 'encryption'>;
    timing: Pick<Timing, 'leaseMs'>;
    logger: LoggerService;
  }): Promise<SecretKeeper> {
    const ring = new KeyRing(deps.keys.encryption);
    const keeper = new SecretKeeper(
      deps.database.db,
      ring,
      deps.timing.leaseMs,
      deps.logger,
    );
    await keeper.store.discardUnneeded();
    const missing = difference(await keeper.store.keyIds(), ring.ids);
    if (missing.length > 0) {
      throw new Error(
        `Invalid config at cluster.keys.encryption: secrets in the database need the key ${missing.join(' and the key ')}, and the list has only ${ring.ids.join(', ')}. Put the old key back after the new one, until the log says that it can be dropped.`,
      );
    }
    await keeper.announceKey();
    return keeper;
  }

  private constructor(
    private readonly db: Knex,
    private readonly ring: KeyRing,
    readonly intervalMs: number,
    private readonly logger: LoggerService,
  ) {
    this.store = new SecretStore(db, ring);
  }

  async sweep(signal: AbortSignal): Promise<void> {
    await this.announceKey();
    await this.store.discardUnneeded();
    const [first] = this.ring.ids;
    const spare = without(this.ring.ids, first);
    if (spare.length === 0) {
      return;
    }
    // In a rolling restart, the other replica may lack this key, or would seal everything back.
    if (await this.isAnotherKeyInUse()) {
      this.sayOnce(
        'info',
        `Secrets will be encrypted with the key ${first} once every replica has it first in cluster.keys.encryption.`,
      );
      return;
    }

    for (const ref of await this.store.sealedWith(spare)) {
      signal.throwIfAborted();
      await this.store
        .reseal(ref)
        .catch(error => this.sayOnce('error', toError(error).message));
    }
    for (const id of difference(spare, await this.store.keyIds())) {
      this.sayOnce(
        'info',
        `No secret needs cluster.keys.encryption[${this.ring.ids.indexOf(id)}] (the key ${id}). It can be dropped.`,
      );
    }
  }

  private async announceKey(): Promise<void> {
    await this.db('keys_in_use')
      .insert({
        key_id: this.ring.ids[0],
        used_until: now(this.db, missedSweeps * this.intervalMs),
      })
      .onConflict('key_id')
      .merge();
  }

  private async isAnotherKeyInUse(): Promise<boolean> {
    return Boolean(
      await this.db('keys_in_use')
        .whereNot({ key_id: this.ring.ids[0] })
        .where('used_until', '>', now(this.db))
        .first(),
    );
  }

  private sayOnce(level: 'info' | 'error', message: string): void {
    if (!this.said.has(message)) {
      this.said.add(message);
      this.logger[level](message);
    }
  }
}
