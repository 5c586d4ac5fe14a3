import { openStates } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { KeyRing } from '../keys/KeyRing';
import type { ClusterSecrets } from '../providers/records';

export interface SecretRef {
  cluster_id: string;
  name: string;
}

interface SecretRow extends SecretRef {
  key_id: string;
  sealed: string;
}

// A cluster's id is a UUID, so no two rows have the same label.
const labelOf = (ref: SecretRef): string => `${ref.cluster_id}/${ref.name}`;

/** Clusters' secrets, each encrypted and bound to its row. */
export class SecretStore {
  constructor(
    private readonly db: Knex,
    private readonly ring: KeyRing,
  ) {}

  /** For a secret that must be stored with something else, or not at all. */
  within(transaction: Knex.Transaction): SecretStore {
    return new SecretStore(transaction, this.ring);
  }

  of(clusterId: string): ClusterSecrets {
    const refOf = (name: string): SecretRef => ({
      cluster_id: clusterId,
      name,
    });
    const get: ClusterSecrets['get'] = async name => {
      const row = await this.rows().where(refOf(name)).first();
      return row && this.open(row);
    };
    const save = async (
      name: string,
      value: string,
      columnsToReplace: (keyof SecretRow)[],
    ): Promise<string> => {
      const [row] = await this.rows()
        .insert(this.seal(refOf(name), value))
        .onConflict(['cluster_id', 'name'])
        .merge(columnsToReplace)
        .returning('*');
      return this.open(row);
    };
    return {
      get,
      async set(name, value) {
        await save(name, value, ['key_id', 'sealed']);
      },
      replace: async (name, expected, value) => {
        if (expected === undefined) {
          return (await save(name, value, ['name'])) === value;
        }
        // The row also changes when it is only sealed anew, so a miss looks again.
        for (;;) {
          const row = await this.rows().where(refOf(name)).first();
          const stored = row && this.open(row);
          if (!row || stored !== expected) return stored === value;
          const sealed = this.seal(refOf(name), value);
          if (await this.rows().where(row).update(sealed)) return true;
        }
      },
      // Replacing the name with itself changes nothing, and returns the row of whoever came first.
      ensure: async (name, generate) =>
        (await get(name)) ?? save(name, await generate(), ['name']),
      remove: async name => {
        await this.rows().where(refOf(name)).delete();
      },
    };
  }

  /** By name. */
  async readAll(clusterId: string): Promise<Map<string, string>> {
    const rows = await this.rows()
      .where({ cluster_id: clusterId })
      .orderBy('name');
    return new Map(rows.map(row => [row.name, this.open(row)]));
  }

  keyIds(): Promise<string[]> {
    return this.rows().distinct().pluck('key_id');
  }

  sealedWith(keyIds: string[]): Promise<SecretRef[]> {
    return this.rows().whereIn('key_id', keyIds).select('cluster_id', 'name');
  }

  /** Brings a secret under the first key. */
  async reseal(ref: SecretRef): Promise<void> {
    const row = await this.rows().where(ref).first();
    if (row) {
      // The old value is in the condition, so that what a step has set meanwhile stays.
      await this.rows()
        .where(row)
        .update(this.seal(ref, this.open(row)));
    }
  }

  /** Deletes those whose cluster is not managed, unless a request is open or can be retried. */
  async discardUnneeded(): Promise<void> {
    const { db } = this;
    const ofSecret = { cluster_id: db.ref('secrets.cluster_id') };
    const newerRequests = db({ newer: 'requests' })
      .where('newer.target', db.ref('requests.target'))
      .where('newer.name', db.ref('requests.name'))
      .where('newer.number', '>', db.ref('requests.number'));
    await this.rows()
      .whereNotExists(db('clusters').where(ofSecret))
      .whereNotExists(
        db('requests')
          .where(ofSecret)
          .where(live =>
            live
              .whereIn('state', openStates)
              .orWhere(failed =>
                failed.where({ state: 'failed' }).whereNotExists(newerRequests),
              ),
          ),
      )
      .delete();
  }

  private rows(): Knex.QueryBuilder<SecretRow, SecretRow[]> {
    return this.db<SecretRow, SecretRow[]>('secrets');
  }

  private seal(ref: SecretRef, value: string): SecretRow {
    const { keyId, sealed } = this.ring.seal(value, labelOf(ref));
    return { ...ref, key_id: keyId, sealed };
  }

  private open(row: SecretRow): string {
    return this.ring.open(
      { keyId: row.key_id, sealed: row.sealed },
      labelOf(row),
    );
  }
}
