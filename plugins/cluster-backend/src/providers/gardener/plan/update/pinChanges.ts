import type { JsonObject } from '@backstage/types';
import { differencesBetween, valueAt } from '@slipway/plugin-cluster-common';
import { patternOf, poolsAddress, withChanges } from '../../addresses';
import { architectureOf, machineTypeOf } from '../../profile/machines';
import type { Profile } from '../../profile/schema';
import {
  compareVersions,
  isPartial,
  startsWithVersion,
} from '../../profile/versions';
import { readShootSpec, workersOf } from '../../shoot';
import { overlapping } from '../paths';
import { pin } from '../pin';
import { readSpec } from '../readSpec';

interface PinInput {
  name: string;
  live: JsonObject;
  patch: JsonObject;
  patched: JsonObject;
  profile?: Profile;
  now: Date;
}

/** Resolves what a patch leaves open, and nothing that it does not touch. */
export function pinChanges(input: PinInput): JsonObject {
  const { live } = input;
  const opened = withoutLeftovers(input);
  const read = readSpec(opened);
  const isMalformed = overlapping(read.findings.map(({ path }) => path));
  const pinned = pin({ ...input, ...read, isMalformed });

  const changed = new Set(
    differencesBetween(live, opened).map(({ address }) =>
      JSON.stringify(address),
    ),
  );
  const choices = differencesBetween(read.document, pinned).filter(
    ({ address }) =>
      !patternOf(address).startsWith('spec.maintenance') &&
      address.some((_, last) =>
        changed.has(JSON.stringify(address.slice(0, last + 1))),
      ),
  );
  return withoutStepsBack(input, withChanges(opened, choices));
}

/** A version such as 1.33 asks for nothing where the cluster has the newest on offer, or a newer one. */
function withoutStepsBack(
  { live, patched, profile }: PinInput,
  pinned: JsonObject,
): JsonObject {
  if (!profile) return pinned;
  const kept = differencesBetween(live, patched).flatMap(
    ({ address, before, after }) => {
      if (typeof before !== 'string' || typeof after !== 'string') return [];
      const name = [...address.slice(0, -1), 'name'];
      const isMet =
        /\.(kubernetes|image)\.version$/.test(patternOf(address)) &&
        valueAt(live, name) === valueAt(patched, name) &&
        after !== '' &&
        isPartial(after) &&
        startsWithVersion(before, after) &&
        compareVersions(String(valueAt(pinned, address)), before) <= 0;
      return isMet ? [{ address, after: before }] : [];
    },
  );
  return withChanges(pinned, kept);
}

/** Another image or machine type cannot inherit the version or architecture of the old one. */
function withoutLeftovers({
  live,
  patch,
  patched,
  profile,
}: PinInput): JsonObject {
  if (!profile) return patched;
  const leftovers = workersOf(readShootSpec(patched)).flatMap(worker => {
    const { name = '', machine = {} } = worker;
    const base = [...poolsAddress, { name }, 'machine'];
    const isChanged = (...keys: string[]): boolean =>
      valueAt(live, [...base, ...keys]) !==
      valueAt(patched, [...base, ...keys]);

    const image = profile.machineImages.find(
      each => each.name === machine.image?.name,
    );
    const type = machineTypeOf(profile, worker);
    const misfits = [
      isChanged('image', 'name') &&
        image?.versions.every(
          ({ version }) => version !== machine.image?.version,
        ) && [...base, 'image', 'version'],
      isChanged('type') &&
        type &&
        architectureOf(profile, type) !== machine.architecture && [
          ...base,
          'architecture',
        ],
    ];
    return misfits.flatMap(address =>
      address && valueAt(patch, address) === undefined ? [{ address }] : [],
    );
  });
  return withChanges(patched, leftovers);
}
