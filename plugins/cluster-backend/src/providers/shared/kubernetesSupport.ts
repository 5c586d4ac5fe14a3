import type { Finding, Outlook } from '@slipway/plugin-cluster-common';
import semver from 'semver';
import { warning } from './findings';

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

/** Nothing is known of a version that is neither past its end nor offered. */
export function supportOf(
  version: string,
  offered: string[],
  now = new Date(),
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

export function warnOfEndOfLife(version: string, path: string): Finding[] {
  const endsAt = supportOf(version, [])?.endsAt;
  const message = `Kubernetes ${version} reached its end of life on ${endsAt?.slice(0, 10)}, and gets no more security fixes.`;
  return endsAt ? [warning('version-end-of-life', path, message)] : [];
}
