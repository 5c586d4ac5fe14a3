import { auditEntrySchema } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { findKey, keyBy } from 'lodash';
import { readRowsAfter } from './chain';
import { type CheckpointRow, readCheckpointsBetween } from './checkpointStore';
import { type EntryRow, filterColumnsOf } from './entryRow';
import { BrokenChainError, type ChainVerifier } from './verifier/ChainVerifier';
import {
  BadCheckpointError,
  decodeCheckpoint,
  type Link,
  openCheckpoint,
  type PublicKeys,
  UnknownKeyError,
} from './verifier/checkpoint';

interface Extent extends Link {
  lowest: number | null;
  highest: number | null;
  highestSigned: number | null;
}

/** One statement, so that no append or checkpoint lands between the readings. */
function readExtent(db: Knex): Promise<Extent> {
  return db('audit_head').first('sequence', 'hash', {
    lowest: db('audit_entries').min('sequence'),
    highest: db('audit_entries').max('sequence'),
    highestSigned: db('audit_checkpoints').max('sequence'),
  });
}

/** A changed copy would hide the entry from a filter or from the report. */
function assertColumns(row: EntryRow, content: unknown): void {
  const entry = auditEntrySchema.safeParse(content).data;
  if (!entry) {
    throw new BrokenChainError(row.sequence, 'It is not an audit entry.');
  }
  const stored: Record<string, unknown> = { ...row, at: Number(row.at) };
  const column = findKey(
    { ...filterColumnsOf(entry), sequence: entry.sequence },
    (value, name) => stored[name] !== value,
  );
  if (column) {
    throw new BrokenChainError(
      entry.sequence,
      `Its column "${column}" differs from what was hashed.`,
    );
  }
}

export function badStoredCheckpoint(
  row: CheckpointRow,
  error: unknown,
): unknown {
  return error instanceof BadCheckpointError
    ? new BrokenChainError(
        Math.max(row.sequence, 1),
        `Its stored checkpoint ${error.message}.`,
      )
    : error;
}

async function meetCheckpoint(
  chain: ChainVerifier,
  row: CheckpointRow,
  keys: PublicKeys,
): Promise<void> {
  try {
    chain.confirm(await openCheckpoint(row.token, keys));
  } catch (error) {
    if (!(error instanceof UnknownKeyError)) {
      throw badStoredCheckpoint(row, error);
    }
    // It can no longer vouch for the chain, but it can still contradict it.
    const { claims } = decodeCheckpoint(row.token);
    chain.expectAt(claims, `the checkpoint of ${claims.at}`);
  }
}

/** Takes the verifier from where it stands to the head as it was when the call began, a batch at a time. */
export async function walkStored(
  db: Knex,
  chain: ChainVerifier,
  keys: PublicKeys,
  signal?: AbortSignal,
): Promise<void> {
  const head = await readExtent(db);
  if ((head.lowest ?? 1) < 1) {
    throw new BrokenChainError(1, 'A row was put before it.');
  }
  const end = head.highest ?? 0;
  while (chain.last.sequence < end) {
    signal?.throwIfAborted();
    const after = chain.last.sequence;
    const rows = (await readRowsAfter(db, after)).filter(
      row => row.sequence <= end,
    );
    if (rows.length === 0) {
      break;
    }
    const checkpoints = keyBy(
      await readCheckpointsBetween(db, after, after + rows.length),
      'sequence',
    );
    for (const row of rows) {
      assertColumns(row, chain.add(row));
      if (checkpoints[row.sequence]) {
        await meetCheckpoint(chain, checkpoints[row.sequence], keys);
      }
    }
  }

  // A walk from a checkpoint does not read what that covers, so it would not see it gone.
  const signed = Math.max(head.highestSigned ?? 0, chain.firstUnsigned - 1);
  if (signed > end) {
    throw new BrokenChainError(
      end + 1,
      `It is missing: the log ends before it, and a checkpoint covers ${signed} entries.`,
    );
  }
  chain.end();
  chain.expectAt(head, 'the head of the chain');
}
