import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { get, isEqual } from 'lodash';
import { warning } from '../../../shared/findings';
import type { Profile } from '../../profile/schema';
import { classify, compareVersions } from '../../profile/versions';
import { workersOf } from '../../shoot';
import { overlapping } from '../paths';
import { readSpec } from '../readSpec';
import { checkRules } from '../rules';
import type { Surroundings } from '../surroundings';

interface Comparison {
  name: string;
  live: JsonObject;
  changed: JsonObject;
  surroundings: Surroundings;
  now: Date;
}

const poolPrefix = /^spec\.provider\.workers\[\d+\]/;

/**
 * What the rules for a new cluster say of a changed one, less what they say of
 * it already: Gardener does not check again a value that has not changed.
 */
export function newFindings(input: Comparison): Finding[] {
  const { live, changed, surroundings, now } = input;
  const known = new Set(
    findingsOf(live, input).map(({ code, path }) => `${code} ${path}`),
  );
  const indexes = new Map(
    workersOf(readSpec(live).spec).map(({ name }, index) => [name, index]),
  );
  // A pool moves up when one before it is removed.
  const formerPath = (path: string): string =>
    path.replace(poolPrefix, pool => {
      const name: unknown = get(changed, `${pool}.name`);
      const index =
        name === get(live, `${pool}.name`)
          ? undefined
          : (indexes.get(String(name)) ?? -1);
      return index === undefined ? pool : `spec.provider.workers[${index}]`;
    });

  return findingsOf(changed, input).flatMap(finding => {
    const { code, path } = finding;
    const former = formerPath(path);
    const [before, after]: unknown[] = [get(live, former), get(changed, path)];
    if (known.has(`${code} ${former}`) && isEqual(before, after)) return [];
    const isUpgrade =
      code === 'version-unavailable' &&
      typeof before === 'string' &&
      compareVersions(String(after), before) > 0;
    return isUpgrade && hasExpired(changed, path, surroundings.profile, now)
      ? warning(
          'version-expired',
          path,
          `${after} has expired, so Gardener's next maintenance upgrades it again, by force.`,
        )
      : finding;
  });
}

function findingsOf(
  input: JsonObject,
  { name, live, surroundings, now }: Comparison,
): Finding[] {
  const { document, spec, findings } = readSpec(input);
  const isMalformed = overlapping(findings.map(({ path }) => path));
  // A cluster cannot switch, and one rule says so.
  const workerless = workersOf(readSpec(live).spec).length === 0;
  const context = { ...surroundings, name, spec, document, workerless, now };
  return [
    ...findings,
    ...checkRules(context).filter(({ path }) => !isMalformed(path)),
  ];
}

function hasExpired(
  document: JsonObject,
  path: string,
  profile: Profile | undefined,
  now: Date,
): boolean {
  const versions = path.endsWith('.image.version')
    ? profile?.machineImages.find(
        ({ name }) => name === get(document, path.replace(/version$/, 'name')),
      )?.versions
    : profile?.kubernetes.versions;
  const entry = versions?.find(
    ({ version }) => version === get(document, path),
  );
  return entry !== undefined && classify(entry, now) === 'expired';
}
