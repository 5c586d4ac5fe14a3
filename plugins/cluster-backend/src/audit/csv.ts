import type { AuditEntry, ReportRow } from '@slipway/plugin-cluster-common';
import { stringify } from 'csv-stringify/sync';

type Columns<Item> = Record<
  string,
  (item: Item) => string | number | undefined
>;

/** Excel holds 32,767 characters in a cell, and spills the rest into new rows. */
const cellLimit = 32_000;

/** A form that spreadsheets read as a time, which they do not with a `T` and a `Z`. */
function timeOf({ at }: { at: string }): string {
  return at.slice(0, 19).replace('T', ' ');
}

export const entryColumns: Columns<AuditEntry> = {
  Entry: entry => entry.sequence,
  'Time (UTC)': timeOf,
  Actor: entry => entry.actor,
  Event: entry => entry.event,
  Cluster: entry => entry.cluster,
  Owner: entry => entry.owner,
  Provider: entry => entry.provider,
  Environment: entry => entry.environment,
  Request: entry => entry.requestId,
  Message: entry => entry.message,
  Details: entry => entry.details && JSON.stringify(entry.details),
};

export const reportColumns: Columns<ReportRow> = {
  Entry: row => row.sequence,
  'Time (UTC)': timeOf,
  Kind: row => row.kind,
  Cluster: row => row.cluster,
  Owner: row => row.owner,
  Environment: row => row.environment,
  Change: row => row.summary,
  Requester: row => row.requester,
  Approvers: row =>
    row.approvers
      .map(({ user, groups }) => `${user} (${groups.join(', ')})`)
      .join(', '),
  Rules: row => row.rules.join(', '),
  'Reviewed by': row => row.reviewedBy,
  State: row => row.state,
  Request: row => row.requestId,
  'Approved in': row => row.approvedIn,
  Digest: row => row.digest,
};

function lines(rows: (string | number | undefined)[][], bom = false): string {
  return stringify(rows, {
    bom,
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
    cast: {
      string: text =>
        text.length > cellLimit
          ? `${text.slice(0, cellLimit)} [cut short]`
          : text,
    },
  });
}

export async function* toCsv<Item>(
  columns: Columns<Item>,
  batches: AsyncIterable<Item[]>,
): AsyncGenerator<string> {
  // Without the BOM, Excel reads the file in the computer's legacy code page.
  yield lines([Object.keys(columns)], true);
  const cells = Object.values(columns);
  for await (const items of batches) {
    yield lines(items.map(item => cells.map(cellOf => cellOf(item))));
  }
}
