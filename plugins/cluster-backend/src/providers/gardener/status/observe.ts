import type { JsonObject } from '@backstage/types';
import { follow } from '../../../connectors/kubernetes';
import type { InventoryEvent, Observation } from '../../provider';
import { environmentOf } from '../describe';
import type { Project } from '../Project';
import { toPortable } from '../read/portable';
import { markAnnotation, type ShootSpec, shootType } from '../shoot';
import { type LiveShoot, readLiveShoot } from './liveShoot';
import { revisionOf } from './revision';
import { Sizer } from './Sizer';
import { statusOf } from './status';

/** The size waits for the cloud profile, and takes the spec as Slipway models it. */
function readObject(object: JsonObject): {
  observation: Observation;
  modelled: ShootSpec;
} {
  const shoot = readLiveShoot(object);
  return { observation: observationOf(object, shoot), modelled: shoot.spec };
}

export async function* observe(
  project: Project,
  signal: AbortSignal,
): AsyncGenerator<InventoryEvent> {
  const { client, resources } = project;
  const sizer = new Sizer(project);
  const events = follow(client, resources.Shoot, readObject, signal);
  for await (const event of events) {
    if (event.type === 'seen') {
      const items = event.items.filter(({ observation }) => observation.name);
      const sizes = await sizer.sizesOf(items.map(({ modelled }) => modelled));
      yield {
        type: 'seen',
        observations: items.map(({ observation }, index) => ({
          ...observation,
          status: { ...observation.status, size: sizes[index] },
        })),
      };
    } else if (event.type === 'gone') {
      const { name, externalId } = event.item.observation;
      yield { type: 'gone', name, externalId };
    } else {
      yield event;
    }
  }
}

export function toObservation(object: JsonObject): Observation {
  return observationOf(object, readLiveShoot(object));
}

function observationOf(object: JsonObject, shoot: LiveShoot): Observation {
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
