import type { JsonObject } from '@backstage/types';
import { differencesBetween, valueAt } from '@slipway/plugin-cluster-common';
import { patternOf, poolsAddress, withChanges } from '../../addresses';
import { architectureOf, machineTypeOf } from '../../profile/machines';
import type { Profile } from '../../profile/schema';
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
  return withChanges(opened, choices);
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
