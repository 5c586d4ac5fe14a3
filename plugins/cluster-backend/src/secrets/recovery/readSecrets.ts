import type { ClusterRef } from '@slipway/plugin-cluster-common';
import { knex, type Knex } from 'knex';
import { clusterRow, formatClusterRef } from '../../inventory/clusterRow';
import type { KeyRing } from '../../keys/KeyRing';
import { SecretStore } from '../SecretStore';

interface Source {
  database: string;
  schema?: string;
  ring: KeyRing;
}

function configOf({ database, schema }: Source): Knex.Config {
  return /^postgres(ql)?:/.test(database)
    ? { client: 'pg', connection: database, searchPath: schema }
    : {
        client: 'better-sqlite3',
        connection: { filename: database, options: { readonly: true } },
        useNullAsDefault: true,
      };
}

/** By name. It opens the database itself, and runs no migration. */
export async function readSecrets(
  cluster: ClusterRef,
  source: Source,
): Promise<Map<string, string>> {
  const db = knex(configOf(source));
  try {
    const row = await clusterRow(db, cluster).first('cluster_id');
    if (!row?.cluster_id) {
      throw new Error(
        `Slipway manages no cluster ${formatClusterRef(cluster)}.`,
      );
    }
    return await new SecretStore(db, source.ring).readAll(row.cluster_id);
  } finally {
    await db.destroy();
  }
}
