import {
  type Environment,
  environmentSchema,
  type Finding,
  type Intent,
} from '@slipway/plugin-cluster-common';
import type { TargetSettings, Timing } from '../config/readSettings';
import type { Database } from '../database/Database';
import { findExpiry } from '../expiry/expiryStore';
import type { ClusterRow } from '../inventory/clusterRow';
import type { ProviderPlan } from '../providers/provider';
import { warning } from '../providers/shared/findings';
import { highest } from './highest';
import type { Ownership } from './planOwner';
import { checkEndDate, type Records, warnOfEndDate } from './recordChanges';

interface Input {
  intent: Intent;
  target: TargetSettings;
  ownership: Ownership;
  substance: ProviderPlan;
  cluster?: ClusterRow;
}

export interface PlannedRecords {
  before: Records;
  after: Records;
  pinned: Partial<Intent>;
  findings: Finding[];
}

function planEnvironment({ intent, target, substance, cluster }: Input): {
  environment: Environment;
  findings: Finding[];
} {
  // A spec that says production counts, but only once this request touches it.
  const environment = highest(environmentSchema.options, [
    target.environment ?? intent.environment ?? cluster?.environment,
    substance.changes.length > 0 || intent.environment
      ? substance.environment
      : undefined,
  ]);
  if (!intent.environment || intent.environment === environment) {
    return { environment, findings: [] };
  }
  const cause =
    environment === target.environment
      ? 'The target'
      : "The cluster's own spec";
  const message = `${cause} makes it count as ${environment}.`;
  return {
    environment,
    findings: [warning('environment-overruled', 'environment', message)],
  };
}

/** The owner, environment and end date, before and after an intent. */
export async function planRecords(
  input: Input,
  { database, timing }: { database: Database; timing: Timing },
): Promise<PlannedRecords> {
  const { intent, ownership, cluster } = input;
  const expiresAt =
    intent.expiresAt && new Date(intent.expiresAt).toISOString();
  const dateFindings = expiresAt
    ? checkEndDate(expiresAt, timing.noticeMs)
    : [];
  const { environment, findings: overruled } = planEnvironment(input);

  if (intent.operation === 'create' || intent.operation === 'adopt') {
    const before = { owner: ownership.after, environment };
    return {
      before,
      after: { ...before, expiresAt: expiresAt ?? undefined },
      pinned: before,
      findings: [...ownership.findings, ...dateFindings, ...overruled],
    };
  }

  const before: Records = {
    owner: ownership.before,
    environment: cluster?.environment ?? environment,
    expiresAt: cluster?.cluster_id
      ? (await findExpiry(database.db, cluster.cluster_id))?.expiresAt
      : undefined,
  };
  if (intent.operation !== 'update') {
    return { before, after: before, pinned: {}, findings: [] };
  }
  const after = {
    owner: ownership.after,
    environment,
    expiresAt:
      expiresAt === undefined ? before.expiresAt : (expiresAt ?? undefined),
  };
  return {
    before,
    after,
    pinned: {},
    findings: [
      ...ownership.findings,
      ...(after.expiresAt === before.expiresAt
        ? warnOfEndDate(before, after)
        : dateFindings),
      ...overruled,
    ],
  };
}
