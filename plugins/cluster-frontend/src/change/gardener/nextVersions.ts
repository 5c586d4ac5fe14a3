import type { Version } from '../../form/gardener/shoot';

/** Gardener takes a later patch or the next minor: no downgrade, and no skipped minor. */
export function nextVersions(
  current: string,
  offered: readonly Version[],
): Version[] {
  const [major, minor, patch = -1] = current.split('.').map(Number);
  return offered.filter(({ version }) => {
    const [toMajor, toMinor, toPatch] = version.split('.').map(Number);
    return (
      toMajor === major &&
      (toMinor === minor + 1 || (toMinor === minor && toPatch > patch))
    );
  });
}
