import {
  type Outlook,
  rotateTokenAction,
} from '@slipway/plugin-cluster-common';
import { get } from 'lodash';
import semver from 'semver';
import type { Observation } from '../../provider';
import { foreignTokenMessage } from '../secrets';
import { revisionSchema } from './revision';

/** The last day of each minor version's support, from kubernetes.io/releases. */
const lastDays: Record<string, string | undefined> = {
  '1.24': '2023-07-28',
  '1.25': '2023-10-28',
  '1.26': '2024-02-28',
  '1.27': '2024-07-16',
  '1.28': '2024-10-22',
  '1.29': '2025-02-28',
  '1.30': '2025-07-15',
  '1.31': '2025-11-11',
  '1.32': '2026-02-28',
  '1.33': '2026-06-28',
  '1.34': '2026-10-27',
  '1.35': '2027-02-28',
  '1.36': '2027-06-28',
  '1.37': '2027-10-28',
};

/** Pure. */
export function outlookOf(
  { versions }: { versions: string[] },
  observation: Observation,
  now = new Date(),
): Outlook {
  const reason = obstacleToRotation(observation);
  const version = versionOf(observation);
  const support = supportOf(version, versions, now);
  const next = nextMinorOf(version, versions);
  const label = next
    ? `End of support: upgrade to ${next} before it`
    : 'End of support: the target offers no next minor version yet';
  return {
    support,
    upcoming:
      support?.classification === 'supported' && support.endsAt
        ? [{ label, at: support.endsAt }]
        : [],
    actions: [
      {
        id: rotateTokenAction,
        title: 'Rotate the bootstrap token',
        description:
          'Replaces the token with which hosts join. Nodes that have joined are not affected.',
        allowed: !reason,
        ...(reason && { reason }),
      },
    ],
  };
}

/** As it runs or, while that is not known, as approved. */
function versionOf({ status, spec }: Observation): string {
  return status.version ?? String(get(spec, ['hiera', 'k8s::version']));
}

/** Its newest patch. An upgrade cannot skip a minor version. */
function nextMinorOf(version: string, offered: string[]): string | null {
  const parsed = semver.parse(version);
  return (
    parsed &&
    semver.maxSatisfying(offered, `${parsed.major}.${parsed.minor + 1}.x`)
  );
}

function supportOf(
  version: string,
  offered: string[],
  now: Date,
): Outlook['support'] {
  const parsed = semver.parse(version);
  const lastDay = parsed && lastDays[`${parsed.major}.${parsed.minor}`];
  const endsAt = lastDay ? `${lastDay}T23:59:59Z` : undefined;
  if (endsAt && new Date(endsAt) < now) {
    return { classification: 'end of life', endsAt };
  }
  return offered.includes(version)
    ? { classification: 'supported', endsAt }
    : undefined;
}

function obstacleToRotation({
  status,
  revision,
}: Observation): string | undefined {
  if (revisionSchema.parse(revision).credentials !== 'generated') {
    return foreignTokenMessage;
  }
  if (status.phase === 'deleting') return 'The cluster is being deleted.';
  return status.phase === 'creating' || status.phase === 'failed'
    ? 'The cluster has not been created yet.'
    : undefined;
}
