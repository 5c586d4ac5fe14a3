import {
  type ChangeKind,
  matchedRuleSchema,
  type Report,
  type ReportRow,
  reportRowSchema,
  type RequestState,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { keyBy } from 'lodash';
import { z } from 'zod';
import { parseEntry } from './chain';
import type { EntryRow } from './entryRow';
import { type Paging, readRowBatches, readRowPage } from './search';

/** What the entry of an approval says of it. That of an outside change says none of this. */
const approvalSchema = z.object({
  summary: z.string().optional(),
  requester: z.string().optional(),
  digest: z.string().optional(),
  approvers: reportRowSchema.shape.approvers.default([]),
  policy: z.object({ rules: z.array(matchedRuleSchema) }).optional(),
  approvedIn: z.string().optional(),
});

function changesAmong(
  matching: Knex.QueryBuilder,
  kind?: ChangeKind,
): Knex.QueryBuilder {
  const changes = matching.clone().whereNotNull('change_kind');
  return kind ? changes.where({ change_kind: kind }) : changes;
}

async function describeChanges(
  db: Knex,
  rows: EntryRow[],
): Promise<ReportRow[]> {
  const ids = rows.flatMap(row => row.request_id ?? []);
  const requests: { id: string; state: RequestState }[] = await db('requests')
    .whereIn('id', ids)
    .select('id', 'state');
  const reviews = await db<EntryRow>('audit_entries')
    .whereIn('request_id', ids)
    .where({ event: 'emergency.reviewed' });
  const requestById = keyBy(requests, 'id');
  const reviewById = keyBy(reviews.map(parseEntry), 'requestId');

  return rows.map((row): ReportRow => {
    const entry = parseEntry(row);
    const { sequence, at, owner, environment, requestId } = entry;
    const { summary, policy, ...approval } = approvalSchema.parse(
      entry.details ?? {},
    );
    return {
      sequence,
      at,
      kind: row.change_kind!,
      cluster: entry.cluster!,
      owner,
      environment,
      summary: summary || entry.message,
      rules: policy?.rules.map(rule => rule.name) ?? [],
      ...approval,
      ...(requestId && {
        requestId,
        reviewedBy: reviewById[requestId]?.actor,
        state: requestById[requestId]?.state,
      }),
    };
  });
}

async function countByKind(
  matching: Knex.QueryBuilder,
): Promise<Report['totals']> {
  const counts: { change_kind: ChangeKind; total: number | string }[] =
    await changesAmong(matching)
      .select('change_kind')
      .count({ total: '*' })
      .groupBy('change_kind');
  const totals = { approved: 0, automatic: 0, emergency: 0, outside: 0 };
  for (const { change_kind, total } of counts) {
    totals[change_kind] = Number(total);
  }
  return totals;
}

export async function readReport(
  db: Knex,
  matching: Knex.QueryBuilder,
  query: Paging & { kind?: ChangeKind },
): Promise<Report> {
  const page = await readRowPage(changesAmong(matching, query.kind), query);
  return {
    ...page,
    items: await describeChanges(db, page.items),
    totals: await countByKind(matching),
  };
}

export async function* streamReport(
  db: Knex,
  matching: Knex.QueryBuilder,
  kind?: ChangeKind,
): AsyncGenerator<ReportRow[]> {
  for await (const rows of readRowBatches(changesAmong(matching, kind))) {
    yield await describeChanges(db, rows);
  }
}
