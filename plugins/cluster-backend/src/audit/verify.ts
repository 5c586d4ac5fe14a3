import type { Knex } from 'knex';
import { attempt, isError } from 'lodash';
import { parseEntry, readRowsAfter } from './chain';
import type { EntryRow } from './entryRow';
import { sha256 } from './hash';

export interface Verification {
  ok: boolean;
  /** How many entries were found sound. */
  entries: number;
  firstBad?: { sequence: number; cause: string };
}

interface Link {
  sequence: number;
  hash: string;
}

const origin: Link = { sequence: 0, hash: '0'.repeat(64) };

function findFault(row: EntryRow, before: Link): string | undefined {
  if (row.sequence !== before.sequence + 1) {
    return 'The entry is missing.';
  }
  const entry = attempt(parseEntry, row);
  if (isError(entry) || sha256(row.text) !== row.hash) {
    return 'The entry is not what was hashed.';
  }
  if (entry.sequence !== row.sequence || entry.previous !== before.hash) {
    return 'The entry does not follow the one before it.';
  }
  if ((entry.requestId ?? null) !== row.request_id) {
    return 'The entry is filed under another request.';
  }
  return undefined;
}

function brokenAfter(sound: number, cause: string): Verification {
  return {
    ok: false,
    entries: sound,
    firstBad: { sequence: sound + 1, cause },
  };
}

/** Walks the chain as it stood when the call began, a page at a time. */
export async function verifyChain(db: Knex): Promise<Verification> {
  // One statement, so an append cannot land between the two readings.
  const head: Link & { highest: number | null } = await db('audit_head').first(
    'sequence',
    'hash',
    {
      highest: db('audit_entries').max('sequence'),
    },
  );

  let last = origin;
  while (last.sequence < head.sequence) {
    const rows = await readRowsAfter(db, last.sequence);
    if (rows.length === 0) {
      return brokenAfter(last.sequence, 'The entry is missing.');
    }
    for (const row of rows.slice(0, head.sequence - last.sequence)) {
      const fault = findFault(row, last);
      if (fault) {
        return brokenAfter(last.sequence, fault);
      }
      last = row;
    }
  }

  if (last.hash !== head.hash) {
    return brokenAfter(
      Math.max(last.sequence - 1, 0),
      'The entry is not the one that the head of the chain names.',
    );
  }
  if ((head.highest ?? 0) > head.sequence) {
    return brokenAfter(
      last.sequence,
      'The entry lies beyond the head of the chain.',
    );
  }
  return { ok: true, entries: last.sequence };
}
