import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { differencesBeyondDefaults } from '../drift/beyondDefaults';
import { landscapeSettings } from '../drift/defaults';
import { toManifest } from '../manifest';
import type { Project } from '../Project';
import { markAnnotation } from '../shoot';
import { type LiveShoot, readLiveShoot } from '../status/liveShoot';
import { specOf } from '../status/observe';
import { resume } from './ask';
import { departures } from './departures';
import { filledIn, type Written, writtenAs } from './written';

export function apply(project: Project, step: StepContext): Promise<Written> {
  return lookAgainOnConflict(() => applyOnce(project, step));
}

async function applyOnce(
  project: Project,
  step: StepContext,
): Promise<Written> {
  const { client, resources, namespace } = project;
  const { plan, clusterId, signal, log, record } = step;
  const { name } = plan.intent;
  const spec = jsonObjectSchema.parse(plan.intent.spec);

  const existing = await client.get(resources.Shoot, name, { signal });
  if (!existing) {
    const manifest = toManifest(spec, { name, namespace, mark: clusterId });
    await log(`Creating the Shoot ${namespace}/${name}.`);
    // Without the signal: an answer that is cut off would keep the Shoot out of the ledger.
    const created = await client.create(resources.Shoot, manifest);
    const written = writtenAs(readLiveShoot(created));
    await record({ kind: 'Shoot', id: written.uid });
    return { ...written, filledIn: filledIn(manifest, created) };
  }

  const shoot = readLiveShoot(existing);
  assertOwn(shoot, clusterId);
  await record({ kind: 'Shoot', id: shoot.metadata.uid });
  assertAsPlanned(spec, existing);
  return {
    ...(await resume(project, step, shoot)),
    // The server's answer to the create is lost, and others may have written since.
    filledIn: differencesBeyondDefaults(specOf(spec), specOf(existing)).filter(
      ({ path }) => landscapeSettings.test(path),
    ),
  };
}

function assertOwn({ metadata }: LiveShoot, clusterId: string): void {
  if (metadata.annotations[markAnnotation] !== clusterId) {
    throw new ConflictError(
      `A Shoot named ${metadata.name} already exists, and this request did not make it. It was left alone. Request the cluster under another name.`,
    );
  }
  if (metadata.deletionTimestamp) {
    throw new ConflictError(
      `The Shoot ${metadata.name} is being deleted. Retry when it is gone.`,
    );
  }
}

function assertAsPlanned(spec: JsonObject, live: JsonObject): void {
  const paths = departures(spec, live);
  if (paths.length > 0) {
    throw new ConflictError(
      `The Shoot no longer holds what was approved, at ${listOf(paths)}. It was left alone. Put those values back, then retry.`,
    );
  }
}
