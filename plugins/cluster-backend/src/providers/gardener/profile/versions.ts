import { findLast } from 'lodash';
import semver from 'semver';
import type { Version } from './schema';

const offeredClassifications = ['preview', 'supported', 'deprecated'] as const;

export type Offered<Entry extends Version = Version> = Entry & {
  classification: (typeof offeredClassifications)[number];
  expiresAt?: string;
};

/** Also `expired` and `unavailable`, which a new cluster cannot have. */
export function classify(entry: Version, now: Date): string {
  const hasPassed = (time: string): boolean => new Date(time) <= now;
  if (entry.lifecycle.length > 0) {
    const stage = findLast(
      entry.lifecycle,
      ({ startTime }) => !startTime || hasPassed(startTime),
    );
    return stage?.classification ?? 'unavailable';
  }
  if (entry.expirationDate && hasPassed(entry.expirationDate)) return 'expired';
  return entry.classification ?? 'supported';
}

export function expiryOf({
  lifecycle,
  expirationDate,
}: Version): string | undefined {
  const stage = lifecycle.find(each => each.classification === 'expired');
  return stage?.startTime ?? expirationDate;
}

/** What a new cluster can have, newest first. */
export function offered<Entry extends Version>(
  entries: readonly Entry[],
  now: Date,
): Offered<Entry>[] {
  return entries
    .flatMap(entry => {
      const current = classify(entry, now);
      const classification = offeredClassifications.find(
        each => each === current,
      );
      const expiresAt = expiryOf(entry);
      return classification ? [{ ...entry, classification, expiresAt }] : [];
    })
    .sort((a, b) => compareVersions(b.version, a.version));
}

export function compareVersions(a: string, b: string): number {
  const parse = (version: string): semver.SemVer | string =>
    semver.parse(version, { loose: true }) ??
    semver.coerce(version, { loose: true }) ??
    '0.0.0';
  return semver.compare(parse(a), parse(b));
}

/** Empty, `1` or `1.33`: Gardener would choose the rest. */
export function isPartial(version: string | undefined): boolean {
  return /^(\d+(\.\d+)?)?$/.test(version ?? '');
}

export function startsWithVersion(version: string, prefix = ''): boolean {
  return prefix === '' || `${version}.`.startsWith(`${prefix}.`);
}

/** The minor of a Kubernetes version: 33 for `1.33.4`. */
export function minorOf(version: string | undefined): number | undefined {
  const minor = /^1\.(\d+)(\.|$)/.exec(version ?? '')?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/** The newest of the same minor, else the next one up, else the newest of all. */
export function nearestVersion(
  wanted: string,
  versions: readonly Offered[],
): string | undefined {
  const released = versions.filter(each => each.classification !== 'preview');
  const names = (released.length > 0 ? released : versions).map(
    each => each.version,
  );
  const lineOf = (version: string): string =>
    /\d+(\.\d+)?/.exec(version)?.[0] ?? version;
  const newestOf = (version: string): string | undefined =>
    names.find(name => startsWithVersion(name, lineOf(version)));
  const nextUp = findLast(names, name => compareVersions(name, wanted) > 0);
  return newestOf(wanted) ?? (nextUp && newestOf(nextUp)) ?? names[0];
}
