import type {
  AuditEntry,
  Report,
  ReportRow,
} from '@slipway/plugin-cluster-common';
import { pageOf } from '../../__testUtils__/clusterFixtures';

const approver = {
  user: 'user:default/platform-1',
  groups: ['group:default/platform', 'group:default/on-call'],
};

export const approval: AuditEntry = {
  sequence: 7,
  previous: 'abc',
  at: '2026-03-31T23:59:30.000Z',
  actor: approver.user,
  event: 'request.approved',
  message: 'Approved: <b>all</b> **fine**',
  requestId: 'r1',
  cluster: 'north/shop',
  environment: 'production',
  details: {
    digest: 'sha256:0123abcd',
    approvers: [approver],
    policy: {
      outcome: 'review',
      rules: [{ name: 'production', effect: 'review' }],
      neverAutomatic: [],
      version: 'p1',
    },
  },
};

export function row(more: Partial<ReportRow> = {}): ReportRow {
  return {
    sequence: 7,
    at: approval.at,
    kind: 'approved',
    cluster: 'north/shop',
    summary: 'Create the cluster',
    requestId: 'r1',
    requester: 'user:default/developer',
    approvers: [approver],
    rules: [],
    state: 'succeeded',
    ...more,
  };
}

export function reportOf(rows: ReportRow[]): Report {
  return {
    ...pageOf(rows),
    totals: { approved: 5, automatic: 3, emergency: 1, outside: 0 },
  };
}
