import type { JsonObject, JsonValue } from '@backstage/types';
import { cloneDeep, get, isEmpty, set } from 'lodash';
import { createHash } from 'node:crypto';
import {
  architectureOf,
  imageMisfit,
  machineTypeOf,
} from '../profile/machines';
import type { Profile } from '../profile/schema';
import { isPartial, offered, startsWithVersion } from '../profile/versions';
import { type ShootSpec, type Worker, workerPath, workersOf } from '../shoot';

interface PinInput {
  name: string;
  document: JsonObject;
  spec: ShootSpec;
  profile?: Profile;
  now: Date;
  /** Such a field was not left open, so nothing is chosen for it. */
  isMalformed: (path: string) => boolean;
}

/** Hours in UTC at which a chosen maintenance window may begin. */
const nightHours = [22, 23, 0, 1, 2, 3];

/**
 * Writes in what Gardener would otherwise choose at the moment of creation.
 * What cannot be resolved stays as it is, for the rules to name.
 */
export function pin({
  name,
  document,
  spec,
  profile,
  now,
  isMalformed,
}: PinInput): JsonObject {
  const pinned = cloneDeep(document);
  const put = (path: string, value: JsonValue | undefined): void => {
    if (value !== undefined && !isMalformed(path)) set(pinned, path, value);
  };

  const windowPath = 'spec.maintenance.timeWindow';
  if (isEmpty(get(document, windowPath))) put(windowPath, windowFor(name));
  if (!profile) return pinned;

  const resolve = (version: string | undefined): string | undefined =>
    (isPartial(version) ? newestSupported(profile, version, now) : undefined) ??
    version;
  const version = resolve(spec.kubernetes?.version);
  put('spec.kubernetes.version', version);

  workersOf(spec).forEach((worker, index) => {
    const path = workerPath(index);
    const own = worker.kubernetes?.version;
    const kubelet = own ? resolve(own) : undefined;
    put(`${path}.kubernetes.version`, kubelet);

    const type = machineTypeOf(profile, worker);
    if (type && !worker.machine?.architecture) {
      put(`${path}.machine.architecture`, architectureOf(profile, type));
    }
    const resolved = { ...worker, kubernetes: { version: kubelet } };
    const image = chooseImage(profile, resolved, version, now);
    put(`${path}.machine.image.name`, image?.name);
    put(`${path}.machine.image.version`, image?.version);
  });
  return pinned;
}

function newestSupported(
  profile: Profile,
  prefix: string | undefined,
  now: Date,
): string | undefined {
  return offered(profile.kubernetes.versions, now).find(
    ({ version, classification }) =>
      classification === 'supported' && startsWithVersion(version, prefix),
  )?.version;
}

/** The first image that fits, in its newest version: never a preview, and deprecated last. */
function chooseImage(
  profile: Profile,
  worker: Worker,
  kubernetesVersion: string | undefined,
  now: Date,
): { name: string; version: string } | undefined {
  const wanted = worker.machine?.image;
  if (!isPartial(wanted?.version)) return undefined;

  for (const { name, versions } of profile.machineImages) {
    if (wanted?.name && wanted.name !== name) continue;
    // Some images number their versions with two parts.
    const exact = versions.find(({ version }) => version === wanted?.version);
    const fitting = offered(versions, now).filter(
      each =>
        startsWithVersion(each.version, wanted?.version) &&
        !imageMisfit(profile, each, worker, kubernetesVersion),
    );
    const chosen =
      exact ??
      fitting.find(({ classification }) => classification === 'supported') ??
      fitting.find(({ classification }) => classification === 'deprecated');
    if (chosen) return { name, version: chosen.version };
  }
  return undefined;
}

/** Gardener would draw one at random. By name, clusters still spread over the night. */
function windowFor(name: string): JsonObject {
  const [byte] = createHash('sha256').update(name).digest();
  const hour = nightHours[byte % nightHours.length];
  const at = (time: number): string =>
    `${String(time % 24).padStart(2, '0')}0000+0000`;
  return { begin: at(hour), end: at(hour + 1) };
}
