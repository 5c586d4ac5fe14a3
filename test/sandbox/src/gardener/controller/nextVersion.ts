import { gt, major, minor, rcompare } from 'semver';
import { classify } from '../admission/versions';
import type { OfferedVersion } from '../types';

/** The versions that an automatic update may move among share a line. */
function lineOf(version: string, strategy: string): string {
  if (strategy === 'major') return '';
  return strategy === 'minor'
    ? `${major(version)}`
    : `${major(version)}.${minor(version)}`;
}

function newestOf(
  offered: OfferedVersion[],
  ...preferences: string[][]
): string | undefined {
  return preferences.flatMap(classifications =>
    offered
      .filter(entry => classifications.includes(classify(entry)))
      .map(({ version }) => version)
      .sort(rcompare),
  )[0];
}

/** Where maintenance takes a version. One that is due but has nowhere to go is `forced` without `to`. */
export function nextVersion({
  current,
  offered,
  strategy,
  automatic,
}: {
  current: string;
  offered: OfferedVersion[];
  /** How far an automatic update reaches: patch, minor or major. */
  strategy: string;
  automatic?: boolean;
}): { to?: string; forced: boolean } {
  const listed = offered.find(({ version }) => version === current);
  const forced = !listed || classify(listed) === 'expired';
  if (!forced && !automatic) return { forced };

  const higher = offered
    .filter(entry => !['preview', 'unavailable'].includes(classify(entry)))
    .filter(({ version }) => gt(version, current))
    .sort((a, b) => rcompare(b.version, a.version));
  const inLineOf = (other: string): OfferedVersion[] =>
    higher.filter(
      ({ version }) => lineOf(version, strategy) === lineOf(other, strategy),
    );
  const near = newestOf(inLineOf(current), ['supported'], ['deprecated']);
  if (near || !forced) return { to: near, forced };

  const nextLine = higher.find(entry => !inLineOf(current).includes(entry));
  return {
    to:
      nextLine &&
      newestOf(
        inLineOf(nextLine.version),
        ['supported', 'deprecated'],
        ['expired'],
      ),
    forced,
  };
}
