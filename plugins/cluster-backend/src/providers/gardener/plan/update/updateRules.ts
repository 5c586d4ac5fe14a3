import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { get, isEqual } from 'lodash';
import { error, info } from '../../../shared/findings';
import { listOf } from '../../../shared/suggest';
import { isUpdatedInPlace } from '../../profile/machines';
import type { Profile } from '../../profile/schema';
import {
  classify,
  compareVersions,
  isPartial,
  minorOf,
} from '../../profile/versions';
import {
  type ShootSpec,
  type Worker,
  workerPath,
  workersOf,
} from '../../shoot';
import type { LiveShoot } from '../../status/liveShoot';
import { revisionOf } from '../../status/revision';
import { obstacleToSleep } from '../operations';
import type { Findings } from '../rules/context';

export interface UpdateContext {
  /** The whole Shoot, as it is and as it would be written. */
  stored: JsonObject;
  written: JsonObject;
  shoot: LiveShoot;
  /** Of `written`. */
  spec: ShootSpec;
  profile?: Profile;
  now: Date;
}

const immutable = [
  'spec.region',
  'spec.provider.type',
  'spec.networking.type',
  'spec.kubernetes.kubeControllerManager.nodeCIDRMaskSize',
];
const immutableOnOpenStack = [
  'floatingPoolName',
  'floatingPoolSubnetName',
  'networks.workers',
  'networks.id',
  'networks.router',
].map(key => `spec.provider.infrastructureConfig.${key}`);
const fixedOnceSet = [
  'spec.networking.pods',
  'spec.networking.services',
  'spec.dns.domain',
  'spec.seedName',
];
const fixedInPlace = ['machine.type', 'machine.image.name', 'volume'];

/** What only a comparison of the old Shoot with the new one shows. */
export function checkUpdate(context: UpdateContext): Finding[] {
  return [
    checkImmutable,
    checkVersion,
    checkPools,
    checkAvailability,
    checkHibernation,
    noteConfinement,
  ].flatMap(rule => [...rule(context)]);
}

function* checkImmutable(context: UpdateContext): Findings {
  const { stored, written, shoot, spec } = context;
  const isMigration = !spec.secretBindingName && spec.credentialsBindingName;
  const paths = [
    ...immutable,
    ...(shoot.spec.provider?.type === 'openstack' ? immutableOnOpenStack : []),
    ...fixedOnceSet.filter(path => get(stored, path)),
    ...(isMigration ? [] : ['spec.secretBindingName']),
  ];
  for (const path of paths) {
    const value: unknown = get(stored, path);
    if (isEqual(value, get(written, path))) continue;
    const keep =
      value === undefined ? 'Leave it out' : `Keep ${JSON.stringify(value)}`;
    yield error(
      'field-immutable',
      path,
      `This cannot be changed once the cluster exists. ${keep}, or request a new cluster.`,
    );
  }
}

function checkVersion(context: UpdateContext): Findings {
  return checkStep(
    context,
    'spec.kubernetes.version',
    context.shoot.spec.kubernetes?.version,
    context.spec.kubernetes?.version,
  );
}

function* checkStep(
  { profile, now }: UpdateContext,
  path: string,
  from = '',
  to = '',
): Findings {
  const [minor, wanted] = [from, to].map(minorOf);
  if (from === to || minor === undefined || wanted === undefined) return;

  const next = (profile?.kubernetes.versions ?? [])
    .filter(
      entry =>
        compareVersions(entry.version, from) > 0 &&
        (minorOf(entry.version) ?? Infinity) <= minor + 1,
    )
    .map(entry => ({ ...entry, state: classify(entry, now) }))
    .filter(({ state }) => state !== 'unavailable');
  const current = next.filter(({ state }) => state !== 'expired');
  // A minor whose versions have all expired must still be passed through.
  const valid = current.some(({ version }) => minorOf(version) !== minor)
    ? current
    : next;
  const versions = valid.map(({ version }) => version).sort(compareVersions);
  const advice =
    versions.length > 0 ? ` Valid next versions: ${listOf(versions)}.` : '';

  if (isPartial(to) ? wanted < minor : compareVersions(to, from) < 0) {
    yield error(
      'version-downgrade',
      path,
      `Kubernetes cannot go back from ${from} to ${to}.${advice}`,
    );
  } else if (wanted > minor + 1) {
    yield error(
      'version-skips-minor',
      path,
      `Kubernetes ${from} cannot go straight to ${to}. Upgrade to 1.${minor + 1} first.${advice}`,
    );
  }
}

function* checkPools(context: UpdateContext): Findings {
  const { shoot, spec } = context;
  const [before, after] = [shoot.spec, spec].map(workersOf);
  if (before.length > 0 !== after.length > 0) {
    yield error(
      'workerless-switch',
      'spec.provider.workers',
      before.length > 0
        ? 'A cluster with pools must keep one. To stop all nodes, hibernate it.'
        : 'A cluster that was made without pools cannot get any. Request a new cluster.',
    );
  }
  const byName = new Map(before.map(worker => [worker.name, worker]));
  for (const [index, worker] of after.entries()) {
    const old = byName.get(worker.name);
    if (old && !isEqual(old, worker)) {
      yield* checkPool(context, old, worker, workerPath(index));
    }
  }
}

function* checkPool(
  context: UpdateContext,
  old: Worker,
  worker: Worker,
  path: string,
): Findings {
  const { shoot, spec } = context;
  const { zones = [] } = old;
  if (!isEqual((worker.zones ?? []).slice(0, zones.length), zones)) {
    yield error(
      'zones-append-only',
      `${path}.zones`,
      `A pool's zones can only be added to. Keep ${zones.join(', ')} first and in this order, or move to a new pool.`,
    );
  }
  if (old.kubernetes?.version !== worker.kubernetes?.version) {
    yield* checkStep(
      context,
      `${path}.kubernetes.version`,
      old.kubernetes?.version ?? shoot.spec.kubernetes?.version,
      worker.kubernetes?.version ?? spec.kubernetes?.version,
    );
  }
  if (isUpdatedInPlace(old) !== isUpdatedInPlace(worker)) {
    yield error(
      'pool-in-place',
      `${path}.updateStrategy`,
      'A pool cannot switch between rolling and in-place updates. Add a new pool, then remove this one.',
    );
  } else if (isUpdatedInPlace(old)) {
    for (const key of fixedInPlace) {
      if (isEqual(get(old, key), get(worker, key))) continue;
      yield error(
        'pool-in-place',
        `${path}.${key}`,
        'This pool is updated in place, so its machine type, image name and volume are fixed. Add a new pool, then remove this one.',
      );
    }
  }
}

function* checkAvailability({ stored, shoot, spec }: UpdateContext): Findings {
  const path = 'spec.controlPlane.highAvailability.failureTolerance.type';
  const [from, to] = [shoot.spec, spec].map(
    ({ controlPlane }) =>
      controlPlane?.highAvailability?.failureTolerance?.type,
  );
  if (from === to) return;
  if (from && get(stored, 'spec.seedName')) {
    yield error(
      'availability-fixed',
      path,
      `High availability can be neither changed nor taken away. Keep ${from}, or request a new cluster.`,
    );
  } else if (!from && (spec.hibernation?.enabled || shoot.status.hibernated)) {
    yield error(
      'availability-asleep',
      path,
      'High availability cannot be added while the cluster is hibernated. Wake it first.',
    );
  }
}

function* checkHibernation({ shoot, spec }: UpdateContext): Findings {
  if (shoot.spec.hibernation?.enabled || !spec.hibernation?.enabled) return;
  const obstacle = obstacleToSleep(revisionOf(shoot));
  if (obstacle) {
    yield error('hibernation-impossible', 'spec.hibernation.enabled', obstacle);
  }
}

function* noteConfinement({ stored, written }: UpdateContext): Findings {
  if (isConfined(stored, written) && !isEqual(stored.spec, written.spec)) {
    yield info(
      'rollout-confined',
      'spec.maintenance.confineSpecUpdateRollout',
      'Gardener rolls this out only in the next maintenance window. The request succeeds as soon as the change is stored.',
    );
  }
}

/** Whether Gardener holds a change of spec back until the maintenance window. */
function isConfined(stored: JsonObject, written: JsonObject): boolean {
  const sleeps = (object: JsonObject): boolean =>
    get(object, 'spec.hibernation.enabled') === true;
  return (
    get(written, 'spec.maintenance.confineSpecUpdateRollout') === true &&
    sleeps(stored) === sleeps(written)
  );
}
