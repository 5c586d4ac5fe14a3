import {
  type Caller,
  environmentSchema,
  type Finding,
  type Intent,
} from '@slipway/plugin-cluster-common';
import type { Timing } from '../config/readSettings';
import type { Database } from '../database/Database';
import { findExpiry } from '../expiry/expiryStore';
import type { Directory } from '../identity/Directory';
import type { ClusterRow } from '../inventory/clusterRow';
import type { ProviderPlan } from '../providers/provider';
import { warning } from '../providers/shared/findings';
import { chooseNextOwner, chooseOwner } from './chooseOwner';
import { highest } from './highest';
import { checkEndDate, type Records, warnOfEndDate } from './recordChanges';

/** The owner, environment and end date, before and after an intent. */
export async function planRecords(
  {
    intent,
    caller,
    substance,
    cluster,
  }: {
    intent: Intent;
    caller: Caller;
    substance: ProviderPlan;
    cluster?: ClusterRow;
  },
  {
    database,
    directory,
    timing,
  }: { database: Database; directory: Directory; timing: Timing },
): Promise<{
  before: Records;
  after: Records;
  pinned: Partial<Intent>;
  findings: Finding[];
}> {
  const expiresAt =
    intent.expiresAt && new Date(intent.expiresAt).toISOString();
  const dateFindings = expiresAt
    ? checkEndDate(expiresAt, timing.noticeMs)
    : [];
  // A spec that says production counts, but only once this request touches it.
  const environment = highest(environmentSchema.options, [
    intent.environment ?? cluster?.environment,
    substance.changes.length > 0 || intent.environment
      ? substance.environment
      : undefined,
  ]);

  const overruled =
    intent.environment && intent.environment !== environment
      ? [
          warning(
            'environment-overruled',
            'environment',
            `The cluster's own spec makes it count as ${environment}.`,
          ),
        ]
      : [];

  if (intent.operation === 'create' || intent.operation === 'adopt') {
    const { owner, findings } = await chooseOwner(
      intent.owner,
      caller,
      directory,
    );
    const before = { owner, environment };
    return {
      before,
      after: { ...before, expiresAt: expiresAt ?? undefined },
      pinned: before,
      findings: [...findings, ...dateFindings, ...overruled],
    };
  }

  const before: Records = {
    owner: cluster?.owner,
    environment: cluster?.environment ?? environment,
    expiresAt: cluster?.cluster_id
      ? (await findExpiry(database.db, cluster.cluster_id))?.expiresAt
      : undefined,
  };
  if (intent.operation !== 'update') {
    return { before, after: before, pinned: {}, findings: [] };
  }
  const next = intent.owner
    ? await chooseNextOwner(intent.owner, caller, directory)
    : undefined;
  const after = {
    owner: next?.owner ?? before.owner,
    environment,
    expiresAt:
      expiresAt === undefined ? before.expiresAt : (expiresAt ?? undefined),
  };
  return {
    before,
    after,
    pinned: {},
    findings: [
      ...(next?.findings ?? []),
      ...(after.expiresAt === before.expiresAt
        ? warnOfEndDate(before, after)
        : dateFindings),
      ...overruled,
    ],
  };
}
