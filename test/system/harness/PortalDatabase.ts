import { type Knex, knex } from 'knex';

interface AuditEntry {
  at: string;
  actor: string;
  event: string;
  message: string;
  cluster?: string;
}

/** A portal's databases on the tests' PostgreSQL, one for each plugin. */
export class PortalDatabase {
  readonly config: { client: string; prefix: string; connection: object };

  constructor(prefix: string) {
    if (!process.env.SLIPWAY_TEST_POSTGRES_URL) {
      throw new Error(
        'No PostgreSQL. Run these tests by `npm run test:system`.',
      );
    }
    const url = new URL(process.env.SLIPWAY_TEST_POSTGRES_URL);
    const connection = {
      host: url.hostname,
      port: url.port,
      user: url.username,
    };
    this.config = { client: 'pg', prefix, connection };
  }

  /** Works on a plugin's database. */
  query<Result>(
    work: (db: Knex) => Promise<Result>,
    plugin = 'cluster',
  ): Promise<Result> {
    return this.using(`${this.config.prefix}${plugin}`, work);
  }

  /** Drops a plugin's database, which the next start makes anew. */
  async drop(plugin: string): Promise<void> {
    await this.using('postgres', async db =>
      db.raw('drop database ?? with (force)', [
        `${this.config.prefix}${plugin}`,
      ]),
    );
  }

  /** Oldest first. */
  async auditOf(cluster: {
    target: string;
    name: string;
  }): Promise<AuditEntry[]> {
    const texts: string[] = await this.query(db =>
      db('audit_entries').orderBy('sequence').pluck('text'),
    );
    return texts
      .map(text => JSON.parse(text))
      .filter(entry => entry.cluster === `${cluster.target}/${cluster.name}`);
  }

  /** Every row of every plugin, as text. Binary columns come in hex. */
  async dump(): Promise<string> {
    const names: string[] = await this.using('postgres', db =>
      db('pg_database')
        .whereLike('datname', `${this.config.prefix}%`)
        .pluck('datname'),
    );
    const rows: unknown[] = [];
    for (const name of names) {
      await this.using(name, async db => {
        const tables = await db('pg_tables')
          .where({ schemaname: 'public' })
          .pluck('tablename');
        for (const table of tables) {
          rows.push(await db({ t: table }).select(db.raw('t::text')));
        }
      });
    }
    return JSON.stringify(rows);
  }

  private async using<Result>(
    database: string,
    work: (db: Knex) => Promise<Result>,
  ): Promise<Result> {
    const { client, connection } = this.config;
    const db = knex({ client, connection: { ...connection, database } });
    try {
      return await work(db);
    } finally {
      await db.destroy();
    }
  }
}
