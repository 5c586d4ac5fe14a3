import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { isRefusal } from '../../../connectors/kubernetes';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import { toManifest } from '../manifest';
import type { Project } from '../Project';
import { markAnnotation, operationAnnotation } from '../shoot';
import { failureTimeOf, type Written } from '../status/judge';
import { hasFailed, type LiveShoot, readLiveShoot } from '../status/liveShoot';
import { departures } from './departures';

const maxAttempts = 5;

export async function apply(
  project: Project,
  step: StepContext,
): Promise<Written> {
  for (let attempt = 1; ; attempt++) {
    try {
      const written = await applyOnce(project, step);
      await step.record({ kind: 'Shoot', id: written.uid });
      return written;
    } catch (failure) {
      // Another write came between the look and this one, so look again.
      if (!isRefusal(failure, 409) || attempt === maxAttempts) throw failure;
    }
  }
}

async function applyOnce(
  { client, resources, namespace }: Project,
  { plan, clusterId, signal, log }: StepContext,
): Promise<Written> {
  const { name } = plan.intent;
  const spec = jsonObjectSchema.parse(plan.intent.spec);

  const existing = await client.get(resources.Shoot, name, { signal });
  if (!existing) {
    const manifest = toManifest(spec, { name, namespace, mark: clusterId });
    const created = await client.create(resources.Shoot, manifest, { signal });
    await log(`Created the Shoot ${namespace}/${name}.`);
    return writtenAs(readLiveShoot(created));
  }

  const shoot = readLiveShoot(existing);
  assertOwn(shoot, clusterId);
  assertAsPlanned(spec, existing);
  if (!hasFailed(shoot)) {
    await log(`The Shoot ${namespace}/${name} is already there, as planned.`);
    return writtenAs(shoot);
  }

  const metadata = {
    resourceVersion: shoot.metadata.resourceVersion,
    annotations: { [operationAnnotation]: 'retry' },
  };
  const retried = readLiveShoot(
    await client.patch(resources.Shoot, name, { metadata }, { signal }),
  );
  await log(
    `The Shoot ${namespace}/${name} had failed. Asked Gardener to retry.`,
  );
  // Where the retry raised the generation, that alone tells old failure from new.
  return retried.metadata.generation > shoot.metadata.generation
    ? writtenAs(retried)
    : { ...writtenAs(retried), retriedFailure: failureTimeOf(shoot) };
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

function writtenAs({ metadata }: LiveShoot): Written {
  const { uid, creationTimestamp, generation } = metadata;
  return { uid, createdAt: creationTimestamp, generation };
}
