import type {
  Page,
  requestQuerySchema,
  RequestSummary,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import { decodeCursor, readPage } from '../database/cursor';
import type { Participant } from './Participant';
import { requestOf, type RequestRow } from './requestStore';
import { summarise } from './views';

type Query = z.output<typeof requestQuerySchema>;

/** Ascending, so that one comparison of rows finds what follows a cursor. */
interface Order {
  terms: string[];
  positionOf: (row: RequestRow) => number[];
}

const newestFirst: Order = {
  terms: ['-number'],
  positionOf: row => [-row.number],
};

const riskiestFirst: Order = {
  terms: ['-risk', '-cost_rise', 'number'],
  positionOf: row => [-row.risk, -row.cost_rise, row.number],
};

const ownerColumns = { owner: ['owner', 'next_owner'] };

function matching(
  db: Knex,
  query: Query,
  { ref, caller, grants }: Participant,
): Knex.QueryBuilder {
  const rows = grants.narrow('read', db('requests'), ownerColumns);
  for (const column of ['state', 'target', 'name'] as const) {
    if (query[column]) {
      rows.where(column, query[column]);
    }
  }
  if (query.view === 'mine') {
    rows.where({ requester: ref });
  }
  if (query.view === 'flagged') {
    rows.where({ flagged: true });
  }
  if (query.view === 'waiting') {
    const ofRequest = { request_id: db.ref('requests.id') };
    grants
      .narrow('approve', rows, ownerColumns)
      .where({ state: 'pending' })
      .whereNot({ requester: ref })
      .whereExists(
        db('awaited_groups')
          .where(ofRequest)
          .whereIn('group_ref', caller?.groups ?? []),
      )
      .whereNotExists(db('votes').where({ ...ofRequest, voter: ref }));
  }
  return rows;
}

export async function listRequests(
  db: Knex,
  query: Query,
  participant: Participant,
): Promise<Page<RequestSummary>> {
  const { terms, positionOf } =
    query.view === 'waiting' ? riskiestFirst : newestFirst;
  const after =
    query.cursor &&
    decodeCursor(query.cursor, z.array(z.int32()).length(terms.length));
  const page = await readPage<RequestRow>({
    matching: matching(db, query, participant),
    following: rows =>
      (after
        ? rows.whereRaw(`(${terms}) > (${terms.map(() => '?')})`, after)
        : rows
      ).orderByRaw(`${terms}`),
    positionOf,
    limit: query.limit,
  });
  return { ...page, items: page.items.map(row => summarise(requestOf(row))) };
}
