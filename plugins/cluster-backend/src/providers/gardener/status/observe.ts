import type { JsonObject } from '@backstage/types';
import { follow } from '../../../connectors/kubernetes';
import type { InventoryEvent, Observation } from '../../provider';
import { environmentOf } from '../describe';
import type { Project } from '../Project';
import { toPortable } from '../read/portable';
import { markAnnotation, readShootSpec, shootType } from '../shoot';
import { readLiveShoot } from './liveShoot';
import { revisionOf } from './revision';
import { Sizer } from './Sizer';
import { statusOf } from './status';

export async function* observe(
  project: Project,
  signal: AbortSignal,
): AsyncGenerator<InventoryEvent> {
  const { client, resources } = project;
  const sizer = new Sizer(project);
  for await (const event of follow(client, resources.Shoot, signal)) {
    if (event.type === 'seen') {
      const observations = event.objects
        .map(toObservation)
        .filter(({ name }) => name);
      const sizes = await sizer.sizesOf(
        observations.map(({ spec }) => readShootSpec(spec)),
      );
      yield {
        type: 'seen',
        observations: observations.map((each, index) => ({
          ...each,
          status: { ...each.status, size: sizes[index] },
        })),
      };
    } else if (event.type === 'gone') {
      const { name, uid } = readLiveShoot(event.object).metadata;
      yield { type: 'gone', name, externalId: uid };
    } else {
      yield event;
    }
  }
}

export function toObservation(object: JsonObject): Observation {
  const shoot = readLiveShoot(object);
  return {
    name: shoot.metadata.name,
    externalId: shoot.metadata.uid,
    mark: shoot.metadata.annotations[markAnnotation],
    spec: specOf(object),
    status: statusOf(shoot),
    environment: environmentOf(shoot.spec),
    revision: revisionOf(shoot),
  };
}

export function specOf(object: JsonObject): JsonObject {
  // The items of a list come without their type, and those of a watch with it.
  return toPortable({ ...shootType, ...object }).spec;
}
