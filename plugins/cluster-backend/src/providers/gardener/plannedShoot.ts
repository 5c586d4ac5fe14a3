import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PlanInput, StepContext } from '../provider';
import { error } from '../shared/findings';
import type { Project } from './Project';
import { markAnnotation } from './shoot';
import { type LiveShoot, readLiveShoot } from './status/liveShoot';

export interface PlannedShoot {
  /** As the server sent it, with every field. */
  object: JsonObject;
  shoot: LiveShoot;
}

/** The live Shoot that an intent means. Another of its name counts as none. */
export async function findPlannedShoot(
  { client, resources }: Project,
  { intent, cluster }: PlanInput,
  signal?: AbortSignal,
): Promise<PlannedShoot | undefined> {
  const object = await client.get(resources.Shoot, intent.name, { signal });
  if (!object) return undefined;
  const shoot = readLiveShoot(object);
  const { uid, annotations } = shoot.metadata;
  // A copy restored from a dump has the mark too, so a known UID decides alone.
  const isMeant = cluster?.externalId
    ? uid === cluster.externalId
    : cluster?.id !== undefined && annotations[markAnnotation] === cluster.id;
  return isMeant ? { object, shoot } : undefined;
}

export function shootMissing(name: string): Finding {
  return error(
    'cluster-missing',
    'name',
    `The Shoot ${name} is gone, or another has taken its name.`,
  );
}

/** The live Shoot that a step's plan was made for. */
export function findShootOfStep(
  project: Project,
  { plan: { intent, externalId }, signal }: StepContext,
): Promise<PlannedShoot | undefined> {
  return findPlannedShoot(project, { intent, cluster: { externalId } }, signal);
}

/** Refuses if that Shoot is gone or on its way out. */
export async function getShootOfStep(
  project: Project,
  step: StepContext,
): Promise<PlannedShoot> {
  const { name } = step.plan.intent;
  const found = await findShootOfStep(project, step);
  if (!found) {
    throw new ConflictError(
      `${shootMissing(name).message} Nothing was changed.`,
    );
  }
  if (found.shoot.metadata.deletionTimestamp) {
    throw new ConflictError(
      `The Shoot ${name} is being deleted. Nothing was changed.`,
    );
  }
  return found;
}
