import {
  type DatabaseService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import { EventEmitter } from 'node:events';
import { appendEntries } from '../audit/chain';
import type { AuditEvent } from '../audit/entry';
import { isPostgres } from './dialect';

/** `inventory` is which clusters exist and whose they are; `clusters` is their status. */
export type Topic = 'requests' | 'campaigns' | 'clusters' | 'inventory';

export interface Transaction {
  db: Knex.Transaction;
  /** Written last, so the chain's head is locked briefly and after every other lock. */
  audit(event: AuditEvent): void;
  /** Tells this replica's listeners, once the transaction has committed. */
  announce(...topics: Topic[]): void;
}

export const migrationsDirectory = resolvePackagePath(
  '@slipway/plugin-cluster-backend',
  'migrations',
);

/** Keeps a state change, its audit entry and the word of it together. */
export class Database {
  private readonly changes = new EventEmitter<Record<Topic, []>>();
  private readonly log = new EventEmitter<{ entry: [AuditEvent] }>();

  static async open(service: DatabaseService): Promise<Database> {
    const knex = await service.getClient();
    if (!service.migrations?.skip) {
      await knex.migrate.latest({ directory: migrationsDirectory });
    }
    return new Database(knex);
  }

  private constructor(readonly db: Knex) {}

  async transaction<Result>(
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const events: AuditEvent[] = [];
    const topics = new Set<Topic>();
    const result = await this.db.transaction(async db => {
      if (isPostgres(db)) {
        // Else a replica that is cut off mid-transaction keeps its locks until TCP gives up, hours later.
        await db.raw("set local idle_in_transaction_session_timeout = '30s'");
      }
      const value = await work({
        db,
        audit: event => events.push(event),
        announce: (...changed) => changed.forEach(topic => topics.add(topic)),
      });
      await appendEntries(db, events);
      return value;
    });
    events.forEach(event => this.log.emit('entry', event));
    topics.forEach(topic => this.changes.emit(topic));
    return result;
  }

  onChange(topic: Topic, listener: () => void): void {
    this.changes.on(topic, listener);
  }

  /** Hears what this replica has added to the audit log, once it is committed. */
  onAudit(listener: (event: AuditEvent) => void): void {
    this.log.on('entry', listener);
  }
}
