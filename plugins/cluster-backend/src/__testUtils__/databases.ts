import { mockServices, TestDatabases } from '@backstage/backend-test-utils';
import type { Knex } from 'knex';
import { Database } from '../database/Database';

jest.setTimeout(60_000);

const engine = process.env.SLIPWAY_TEST_POSTGRES ? 'POSTGRES_15' : 'SQLITE_3';

export const databases = TestDatabases.create({ ids: [engine] });

// Left to itself, TestDatabases drops an engine that it cannot reach without a word.
if (!databases.supports(engine)) {
  throw new Error(`There is no connection string for ${engine}`);
}

export function openDatabase(knex: Knex) {
  return Database.open(mockServices.database({ knex }));
}
