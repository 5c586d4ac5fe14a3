import type { JsonObject } from '@backstage/types';
import type { Change, Finding } from '@slipway/plugin-cluster-common';
import { error } from '../../../shared/findings';
import { withChanges } from '../../addresses';
import { readShootSpec } from '../../shoot';
import { readLiveShoot } from '../../status/liveShoot';
import { specOf } from '../../status/observe';
import { overlapping } from '../paths';
import type { Surroundings } from '../surroundings';
import { changesBetween } from './changesBetween';
import { describeChanges } from './describeChanges';
import { edit } from './edit';
import { migrate } from './migrate';
import { newFindings } from './newFindings';
import { pinChanges } from './pinChanges';
import { readPatch } from './readPatch';
import type { Successors } from './sameSecret';
import { checkUpdate } from './updateRules';

export interface UpdateReview {
  /** The spec afterwards. */
  changed: JsonObject;
  changes: Change[];
  findings: Finding[];
}

/** The pure half of an update's plan. `object` is the whole live Shoot. */
export function reviewUpdate(
  object: JsonObject,
  patch: JsonObject,
  surroundings: Surroundings & { successors?: Successors },
  now: Date,
): UpdateReview {
  const { profile, successors } = surroundings;
  const shoot = readLiveShoot(object);
  const { name, deletionTimestamp } = shoot.metadata;
  const live = specOf(object);

  const read = readPatch(live, patch);
  const pinned = pinChanges({ ...read, name, live, patch, profile, now });
  const migration = migrate(live, pinned, successors);
  const differences = changesBetween(live, migration.migrated, object);
  if (differences.length === 0) {
    return { changed: live, changes: [], findings: read.findings };
  }

  const changed = withChanges(live, differences);
  const written = edit(object, differences);
  const spec = readShootSpec(written);
  const ofFields = newFindings({ name, live, changed, surroundings, now });
  // The rules of a change see a malformed field as taken away.
  const isMalformed = overlapping(
    ofFields
      .filter(({ code }) => code === 'field-invalid')
      .map(({ path }) => path),
  );
  const ofChange = [
    ...migration.findings,
    ...checkUpdate({ stored: object, written, shoot, spec, profile, now }),
  ].filter(({ path }) => !isMalformed(path));
  const isRefused = overlapping(
    ofChange
      .filter(({ severity }) => severity === 'error')
      .map(({ path }) => path),
  );
  // Which fields are retired is moot while the version itself is refused.
  const isMoot = ({ code, path }: Finding): boolean =>
    isRefused(path) ||
    (code === 'field-retired' && isRefused('spec.kubernetes.version'));
  return {
    changed,
    changes: describeChanges(live, changed, differences),
    findings: [
      ...(deletionTimestamp ? [beingDeleted(name)] : []),
      ...read.findings,
      ...ofChange,
      ...ofFields.filter(finding => !isMoot(finding)),
    ],
  };
}

function beingDeleted(name: string): Finding {
  return error(
    'cluster-deleting',
    'name',
    `The cluster ${name} is being deleted, and can no longer be changed.`,
  );
}
