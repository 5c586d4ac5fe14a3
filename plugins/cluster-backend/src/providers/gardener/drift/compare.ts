import type { JsonObject } from '@backstage/types';
import { type Difference, valueAt } from '@slipway/plugin-cluster-common';
import type { Departure, Observation } from '../../provider';
import { patternOf, poolAt } from '../addresses';
import { updatesKubernetes } from '../describe';
import { retiredFields } from '../plan/rules/retiredFields';
import { compareVersions, minorOf } from '../profile/versions';
import { readShootSpec, type ShootSpec } from '../shoot';
import type { Update } from '../status/maintenanceReport';
import { specOf } from '../status/observe';
import { readRevision } from '../status/revision';
import { differencesBeyondDefaults } from './beyondDefaults';

const maintenance = "Gardener's maintenance";
// The settings allow these, and nothing on the Shoot says who made them.
const maybeMaintenance = `${maintenance} or by hand`;
const maybeSchedule = 'the hibernation schedule or by hand';

const kubernetesVersion =
  /^spec\.(provider\.workers\[\]\.)?kubernetes\.version$/;
const imageVersion = 'spec.provider.workers[].machine.image.version';

/** What a forced upgrade rewrites, besides removing the fields that its version refuses. */
const rewritten =
  /^spec\.(dns\.providers|kubernetes\.enableStaticTokenKubeconfig)$|\.kubelet\.(kube|system)Reserved\b/;
const pruned = /\.(featureGates|admissionPlugins)\b/;

export function compare({
  expected: document,
  observation,
}: {
  expected: JsonObject;
  observation: Observation;
}): Departure[] {
  const expected = specOf(document);
  const differences = differencesBeyondDefaults(expected, observation.spec);
  if (differences.length === 0) return [];

  const spec = readShootSpec(expected);
  const { lastUpdates } = readRevision(observation);
  const version = readShootSpec(observation.spec).kubernetes?.version;
  const minor = minorOf(version) ?? 0;
  const upgrade = differences.find(
    ({ path }) => path === 'spec.kubernetes.version',
  );
  const forcedBy =
    upgrade &&
    minor > (minorOf(spec.kubernetes?.version) ?? minor) &&
    upgraderOf(upgrade, spec, lastUpdates);
  const retired = retiredFields({ spec, document: expected, bindings: {} })
    .filter(field => field.minor <= minor)
    .map(({ path }) => path);

  const authorOf = (difference: Difference): string | undefined => {
    if (isScheduled(difference, spec)) return maybeSchedule;
    if (forcedBy && isMigration(difference, retired, spec)) return forcedBy;
    return isUpgrade(difference, expected, observation.spec)
      ? upgraderOf(difference, spec, lastUpdates)
      : undefined;
  };
  return differences.map(difference => {
    const doneBy = authorOf(difference);
    return doneBy ? { ...difference, doneBy } : difference;
  });
}

/** Gardener reports a maintenance before it writes the spec, and keeps only the last report. */
function upgraderOf(
  difference: Difference,
  spec: ShootSpec,
  lastUpdates: Update[] | undefined,
): string | undefined {
  if (!lastUpdates) return undefined;
  const { address, before, after } = difference;
  const update = lastUpdates.find(
    ({ pool, isImage }) =>
      pool === poolAt(address) &&
      isImage === (patternOf(address) === imageVersion),
  );
  if (update && update.to === after) {
    return update.from === before ? maintenance : maybeMaintenance;
  }
  // Until the spec follows the report, it holds what an earlier maintenance left.
  const wasChangedSince = update && update.from !== after;
  return !wasChangedSince && isAutomatic(difference, spec)
    ? maybeMaintenance
    : undefined;
}

function isScheduled({ path, after }: Difference, spec: ShootSpec): boolean {
  return (
    path === 'spec.hibernation.enabled' &&
    (spec.hibernation?.schedules ?? []).some(({ start, end }) =>
      after ? start : end,
    )
  );
}

function isUpgrade(
  { address, before, after }: Difference,
  expected: JsonObject,
  live: JsonObject,
): boolean {
  const pattern = patternOf(address);
  const name = [...address.slice(0, -1), 'name'];
  return (
    (kubernetesVersion.test(pattern) || pattern === imageVersion) &&
    valueAt(expected, name) === valueAt(live, name) &&
    typeof before === 'string' &&
    typeof after === 'string' &&
    compareVersions(after, before) > 0
  );
}

function isAutomatic(
  { address, before, after }: Difference,
  spec: ShootSpec,
): boolean {
  return patternOf(address) === imageVersion
    ? spec.maintenance?.autoUpdate?.machineImageVersion !== false
    : updatesKubernetes(spec) &&
        minorOf(String(before)) === minorOf(String(after));
}

function isMigration(
  { path, before, after }: Difference,
  retired: string[],
  spec: ShootSpec,
): boolean {
  if (path === 'spec.credentialsBindingName') {
    return before === undefined && spec.secretBindingName !== undefined;
  }
  return (
    rewritten.test(path) ||
    (after === undefined && (retired.includes(path) || pruned.test(path)))
  );
}
