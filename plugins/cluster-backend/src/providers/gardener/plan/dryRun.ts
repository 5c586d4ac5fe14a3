import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloneDeep, get, isEqual, isObject, toPath, unset } from 'lodash';
import { isRefusal } from '../../../connectors/kubernetes';
import { error, warning } from '../../shared/findings';
import type { Project } from '../Project';
import { findingsOfRefusal } from './serverFindings';

/** The decoder names one mistyped field at a time. */
const maxRounds = 6;

const skipped = warning(
  'dry-run-skipped',
  '',
  "Gardener's own dry run was skipped, since the target's credentials may not create Shoots. It may refuse more than this plan shows.",
);

/**
 * Has the server check a create, storing nothing. A body that it cannot decode
 * hides every later check, so it is sent again without the fields at fault.
 */
export async function dryRun(
  { client, resources, namespace }: Project,
  manifest: JsonObject,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  let body = manifest;
  for (let round = 0; round < maxRounds; round++) {
    try {
      await client.create(resources.Shoot, body, { dryRun: true });
      break;
    } catch (failure) {
      // The plan has looked for a Shoot of this name already.
      if (isRefusal(failure, 409)) break;
      if (isRefusal(failure, 404)) return [notAProject(namespace)];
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
