import { mockServices, TestDatabases } from '@backstage/backend-test-utils';
import type { Knex } from 'knex';
import { Database } from '../database/Database';

jest.setTimeout(60_000);

export const databases = TestDatabases.create({
  ids: ['SQLITE_3', 'POSTGRES_15'],
});

// Left to itself, TestDatabases drops an engine that it cannot reach without a word.
if (process.env.SLIPWAY_TEST_POSTGRES && !databases.supports('POSTGRES_15')) {
  throw new Error(
    'PostgreSQL was asked for, and there is no connection string for it',
  );
}

export function openDatabase(knex: Knex) {
  return Database.open(mockServices.database({ knex }));
}
