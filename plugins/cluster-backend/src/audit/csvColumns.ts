import type { AuditEntry, ReportRow } from '@slipway/plugin-cluster-common';
import { type Columns, timeCell } from '../http/csv';

export const entryColumns: Columns<AuditEntry> = {
  Entry: entry => entry.sequence,
  'Time (UTC)': entry => timeCell(entry.at),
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
  'Time (UTC)': row => timeCell(row.at),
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
