import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  checkPatch,
  type Finding,
} from '@slipway/plugin-cluster-common';
import { cloneDeep, get, isEqual, set, toPath, unset } from 'lodash';
import { error } from '../../../shared/findings';
import { listOf } from '../../../shared/suggest';
import { isMap } from '../../addresses';
import { forbiddenPaths } from '../../read/portable';
import { readShootSpec, shootType, workerPath, workersOf } from '../../shoot';

const poolsPath = 'spec.provider.workers';

/** Applies as much of a patch as makes sense. The paths of the findings are into the patch. */
export function readPatch(
  live: JsonObject,
  patch: JsonObject,
): { patched: JsonObject; findings: Finding[] } {
  // Whatever the Shoot already holds may be said again.
  const misreadings = checkPatch(live, patch).filter(
    ({ path }) => !path || !isEqual(get(patch, path), get(live, path)),
  );
  if (misreadings.length > 0) return { patched: live, findings: misreadings };

  const usable = cloneDeep(patch);
  const findings: Finding[] = [];
  for (const { path, reason } of forbiddenPaths(patch)) {
    findings.push(
      error('field-forbidden', path, `Remove this field. ${reason}`),
    );
    unset(usable, toPath(path));
  }
  findings.push(...dropUnknownPools(usable, live));
  return { patched: { ...shootType, ...applyPatch(live, usable) }, findings };
}

/** A pool without a machine type or a size was meant to be one that exists. */
function dropUnknownPools(patch: JsonObject, live: JsonObject): Finding[] {
  const pools: unknown = get(patch, poolsPath);
  if (!Array.isArray(pools)) return [];
  const names = workersOf(readShootSpec(live)).map(({ name = '' }) => name);
  const known = new Set(names);
  const isUnknown = pools.map(
    pool =>
      isMap(pool) &&
      typeof pool.name === 'string' &&
      !known.has(pool.name) &&
      (!get(pool, 'machine.type') || pool.maximum === undefined),
  );
  if (!isUnknown.includes(true)) return [];

  const rest = pools.filter((_, index) => !isUnknown[index]);
  if (rest.length > 0) set(patch, poolsPath, rest);
  else unset(patch, poolsPath);
  return pools.flatMap((pool, index) =>
    isUnknown[index]
      ? error(
          'pool-unknown',
          `${workerPath(index)}.name`,
          `There is no pool "${pool.name}". The cluster has: ${listOf(names) || 'none'}. To add a pool, give its machine.type, minimum and maximum too.`,
        )
      : [],
  );
}
