import { asksForRotation, rotationBegun, rotationRefusals } from '../rotation';
import { finalizer, operationAnnotation, type Shoot } from '../types';
import { healthLabel } from './conditions';
import type { GardenClient } from './GardenClient';
import { maintain } from './maintain';
import { advanced, pending, started, type Trouble } from './operations';
import { needsThreeZones, noSeedFits, scheduledSpec } from './scheduling';

interface Turn {
  client: GardenClient;
  project: string;
  /** How far a running operation goes. Not at all, until it has spent long enough on its step. */
  steps: number;
  trouble: Trouble;
}

const statusLabel = 'shoot.gardener.cloud/status';

async function schedule(
  shoot: Shoot,
  { client, project }: Turn,
): Promise<Shoot> {
  if (needsThreeZones(shoot) && !shoot.spec.seedName) {
    // The one seed of a region spans that region's zones.
    const region = (await client.profileOf(shoot)).regions.find(
      ({ name }) => name === shoot.spec.region,
    );
    if ((region?.zones?.length ?? 0) < 3) {
      return shoot.status?.lastOperation
        ? shoot
        : client.writeStatus(shoot, pending(shoot, noSeedFits));
    }
  }
  const finalizers = [...(shoot.metadata.finalizers ?? []), finalizer];
  return client.patch(shoot, {
    metadata: { finalizers },
    spec: scheduledSpec(shoot, project),
  });
}

async function operate(
  shoot: Shoot,
  { client, project, steps, trouble }: Turn,
): Promise<Shoot> {
  const { metadata, status } = shoot;
  const last = status?.lastOperation;
  const asked = metadata.annotations?.[operationAnnotation];
  const failed = last?.state === 'Failed';
  const takenUp = (written: Shoot): Promise<Shoot> =>
    client.patch(written, {
      metadata: { annotations: { [operationAnnotation]: null } },
    });
  // Gardener's API server turns these annotations into a new generation. Where Shoots are a CRD, nothing does.
  if (asked === (failed ? 'retry' : 'reconcile'))
    return takenUp(await client.writeStatus(shoot, started(shoot, project)));
  if (asksForRotation(shoot) && !failed) {
    // A CRD lets through what Gardener refuses.
    if (rotationRefusals(shoot).length) return takenUp(shoot);
    const credentials = rotationBegun(shoot);
    return takenUp(
      await client.writeStatus(shoot, {
        ...started(shoot, project),
        credentials,
      }),
    );
  }
  if (!last || status?.observedGeneration !== metadata.generation)
    return client.writeStatus(shoot, started(shoot, project));
  const next = steps > 0 && advanced(shoot, last, trouble, steps);
  return next ? client.writeStatus(shoot, next) : shoot;
}

/** Takes one Shoot one step on. All that it needs is in the Shoot, so a restart loses nothing. */
export async function reconcile(listed: Shoot, turn: Turn): Promise<void> {
  const { metadata } = listed;
  const owned = metadata.finalizers?.includes(finalizer);
  if (!owned && metadata.deletionTimestamp) return;
  const scheduled = owned ? listed : await schedule(listed, turn);
  if (!scheduled.spec.seedName) return;

  const due =
    metadata.annotations?.[operationAnnotation] === 'maintain' &&
    !metadata.deletionTimestamp;
  const shoot = await operate(
    due ? await maintain(scheduled, turn.client) : scheduled,
    turn,
  );
  const { type, state } = shoot.status?.lastOperation ?? {};
  const health = healthLabel(shoot.status ?? {});
  if (type === 'Delete' && state === 'Succeeded') {
    await turn.client.patch(shoot, {
      metadata: {
        finalizers: metadata.finalizers?.filter(name => name !== finalizer),
      },
    });
  } else if (shoot.metadata.labels?.[statusLabel] !== health) {
    await turn.client.patch(shoot, {
      metadata: { labels: { [statusLabel]: health } },
    });
  }
}
