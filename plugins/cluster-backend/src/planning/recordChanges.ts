import type {
  Change,
  Difference,
  Environment,
  Finding,
} from '@slipway/plugin-cluster-common';
import { DateTime } from 'luxon';
import { error, warning } from '../providers/shared/findings';

/** What Slipway itself holds about a cluster. */
export interface Records {
  owner?: string;
  environment: Environment;
  expiresAt?: string;
}

export function formatTime(time: string | number): string {
  return DateTime.fromJSDate(new Date(time), { zone: 'utc' }).toFormat(
    "yyyy-MM-dd HH:mm 'UTC'",
  );
}

const descriptions: Record<
  keyof Records,
  (before?: string, after?: string) => string
> = {
  owner: (before, after) => `Hands the cluster from ${before} to ${after}.`,
  environment: (before, after) =>
    `Counts the cluster as ${after}, not ${before}.`,
  expiresAt: (_, after) =>
    after
      ? `Sets the end date to ${formatTime(after)}. Nothing is disturbed before then, but approving this approves that deletion.`
      : 'Takes the end date away.',
};

export function changesOfRecords(
  before: Records,
  after: Records,
  { exists }: { exists: boolean },
): Change[] {
  const hastensDeletion =
    exists &&
    after.expiresAt !== undefined &&
    (!before.expiresAt || after.expiresAt < before.expiresAt);
  return (['owner', 'environment', 'expiresAt'] as const)
    .filter(path => before[path] !== after[path])
    .map(path => ({
      path,
      before: before[path],
      after: after[path],
      description: descriptions[path](before[path], after[path]),
      disruption:
        path === 'expiresAt' && hastensDeletion ? 'destructive' : 'none',
    }));
}

export function changesKeepingDrift(drift: Difference[]): Change[] {
  return drift.map(difference => ({
    ...difference,
    description: `Accepts ${difference.path} as it is now. The cluster is not touched.`,
    disruption: 'none',
  }));
}

export function checkEndDate(expiresAt: string, noticeMs: number): Finding[] {
  const leftMs = Date.parse(expiresAt) - Date.now();
  if (leftMs <= 0) {
    return [
      error(
        'end-date-past',
        'expiresAt',
        `${formatTime(expiresAt)} has passed. Choose a later end date.`,
      ),
    ];
  }
  return leftMs < noticeMs
    ? [
        warning(
          'end-date-near',
          'expiresAt',
          `The owners get a reminder's full notice, so the deletion comes no sooner than ${formatTime(Date.now() + noticeMs)}.`,
        ),
      ]
    : [];
}

/** Whoever takes a cluster on, or promotes it, must know that it is going to be deleted. */
export function warnOfEndDate(before: Records, after: Records): Finding[] {
  return after.expiresAt &&
    (after.owner !== before.owner || after.environment !== before.environment)
    ? [
        warning(
          'end-date-stays',
          'expiresAt',
          `The cluster keeps its end date, and will be deleted on ${formatTime(after.expiresAt)}.`,
        ),
      ]
    : [];
}
