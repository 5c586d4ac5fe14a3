import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloneDeep, get, isEqual, isObject, toPath, unset } from 'lodash';
import { isRefusal } from '../../../connectors/kubernetes';
import { error, warning } from '../../shared/findings';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { shootMissing } from '../plannedShoot';
import type { Project } from '../Project';
import { findingsOfRefusal } from './serverFindings';

/** The decoder names one mistyped field at a time. */
const maxRounds = 6;

const skipped = warning(
  'dry-run-skipped',
  '',
  "Gardener's own dry run was skipped, since the target's credentials may not write Shoots. It may refuse more than this plan shows.",
);

export function dryRunCreate(
  { client, resources, namespace }: Project,
  manifest: JsonObject,
): Promise<Finding[]> {
  return dryRun(manifest, async body => {
    await client.create(resources.Shoot, body, { dryRun: true });
  }).catch(failure => {
    // The plan has looked for a Shoot of this name already.
    if (isRefusal(failure, 409)) return [];
    if (isRefusal(failure, 404)) return [notAProject(namespace)];
    throw failure;
  });
}

/** Reads the Shoot anew for each try, since a busy one is written to all the time. */
export function dryRunUpdate(
  { client, resources }: Project,
  name: string,
  edit: (stored: JsonObject) => JsonObject,
): Promise<Finding[]> {
  return lookAgainOnConflict(async () => {
    const stored = await client.get(resources.Shoot, name);
    if (!stored) return [shootMissing(name)];
    return dryRun(edit(stored), async body => {
      await client.replace(resources.Shoot, name, body, { dryRun: true });
    });
  });
}

/**
 * Has the server check a write, storing nothing. A body that it cannot decode
 * hides every later check, so it is sent again without the fields at fault.
 */
async function dryRun(
  manifest: JsonObject,
  send: (body: JsonObject) => Promise<void>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  let body = manifest;
  for (let round = 0; round < maxRounds; round++) {
    try {
      await send(body);
      break;
    } catch (failure) {
      // It got past the checks of its fields, which have had their say.
      if (isRefusal(failure, 409) && findings.length > 0) break;
      if (!isRefusal(failure, 400, 403, 413, 422, 500)) throw failure;
      if (failure.isMissingRight) return [skipped];

      const found = findingsOfRefusal(failure);
      findings.push(...found);
      const rest = cloneDeep(body);
      for (const { code, path } of found) {
        if (code !== 'server-refused') remove(rest, toPath(path));
      }
      if (isEqual(rest, body)) break;
      body = rest;
    }
  }
  return findings;
}

function notAProject(namespace: string): Finding {
  return error(
    'target-unusable',
    'target',
    `The server has no Shoots in ${namespace}. The target's kubeconfig must be that of a Gardener project.`,
  );
}

/** The decoder gives a mistyped field's path without list positions. */
function remove(value: unknown, path: string[]): void {
  const [key, ...rest] = path;
  if (Array.isArray(value) && !/^\d+$/.test(key)) {
    value.forEach(item => remove(item, path));
  } else if (isObject(value) && Object.hasOwn(value, key)) {
    if (rest.length === 0) unset(value, [key]);
    else remove(get(value, [key]), rest);
  }
}
