import { finalizer, operationAnnotation, type Shoot } from '../types';
import { healthLabel } from './conditions';
import type { GardenClient } from './GardenClient';
import { advanced, pending, started } from './operations';
import { needsThreeZones, noSeedFits, scheduledSpec } from './scheduling';

interface Turn {
  client: GardenClient;
  project: string;
  /** Whether a running operation has spent long enough on its step. */
  stepDue: boolean;
  errorCode?: string;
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
  { client, project, stepDue, errorCode }: Turn,
): Promise<Shoot> {
  const { metadata, status } = shoot;
  const last = status?.lastOperation;
  // Gardener's API server turns these annotations into a new generation. Where Shoots are a CRD, nothing does.
  if (
    metadata.annotations?.[operationAnnotation] ===
    (last?.state === 'Failed' ? 'retry' : 'reconcile')
  ) {
    const restarted = await client.writeStatus(shoot, started(shoot, project));
    return client.patch(restarted, {
      metadata: { annotations: { [operationAnnotation]: null } },
    });
  }
  if (!last || status?.observedGeneration !== metadata.generation)
    return client.writeStatus(shoot, started(shoot, project));
  const next = stepDue && advanced(shoot, last, errorCode);
  return next ? client.writeStatus(shoot, next) : shoot;
}

/** Takes one Shoot one step on. All that it needs is in the Shoot, so a restart loses nothing. */
export async function reconcile(listed: Shoot, turn: Turn): Promise<void> {
  const { metadata } = listed;
  const owned = metadata.finalizers?.includes(finalizer);
  if (!owned && metadata.deletionTimestamp) return;
  const scheduled = owned ? listed : await schedule(listed, turn);
  if (!scheduled.spec.seedName) return;

  const shoot = await operate(scheduled, turn);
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
