import { coerce, rcompare } from 'semver';
import type { OfferedVersion } from '../types';

export function classify({
  lifecycle,
  expirationDate,
  classification = 'supported',
}: OfferedVersion): string {
  const passed = (time: string): boolean => Date.parse(time) <= Date.now();
  if (lifecycle)
    return (
      lifecycle
        .filter(({ startTime }) => !startTime || passed(startTime))
        .at(-1)?.classification ?? 'unavailable'
    );
  return expirationDate && passed(expirationDate) ? 'expired' : classification;
}

export function isActive(version: OfferedVersion): boolean {
  return !['expired', 'unavailable'].includes(classify(version));
}

export function isPartial(version: string): boolean {
  return version.split('.').length < 3;
}

/** The newest version that completes `partial` and has one of the classifications. */
export function newest(
  offered: OfferedVersion[],
  partial: string,
  classifications: string[],
): string | undefined {
  return offered
    .filter(
      entry =>
        classifications.includes(classify(entry)) &&
        (!partial || entry.version.startsWith(`${partial}.`)),
    )
    .map(({ version }) => version)
    .sort(rcompare)[0];
}

export function minorOf(version: string): number {
  return coerce(version)?.minor ?? 0;
}
