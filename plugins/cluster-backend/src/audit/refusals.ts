import { isError } from '@backstage/errors';
import type { Database } from '../database/Database';
import type { AuditEvent } from './entry';

const refusalNames = ['NotAllowedError', 'ConflictError'];

/**
 * Logs a refusal of the work in a transaction of its own, since the refused
 * one is rolled back. Bad input is no refusal, and is not stored.
 */
export async function auditingRefusals<Result>(
  database: Database,
  attempt: Pick<
    AuditEvent,
    'actor' | 'requestId' | 'cluster' | 'owner' | 'provider' | 'environment'
  > & {
    action: string;
  },
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (isError(error) && refusalNames.includes(error.name)) {
      const { action, ...subject } = attempt;
      const message = `Was refused an attempt to ${action}: ${error.message}`;
      await database.transaction(async tx =>
        tx.audit({ ...subject, event: 'refusal', message }),
      );
    }
    throw error;
  }
}
