import { ConflictError } from '@backstage/errors';
import type { StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { markAnnotation } from '../../shared/mark';
import type { Site } from '../Site';
import { findPlanned } from './planned';

/** Rancher then deletes the servers, and Kubernetes after that all that the Cluster owns. */
export function remove(site: Site, step: StepContext): Promise<void> {
  const { plan, clusterId, signal, log, readLedger } = step;
  const label = `${site.config.namespace}/${plan.intent.name}`;
  return lookAgainOnConflict(async () => {
    const cluster = await findPlanned(site, step);
    if (!cluster || cluster.metadata.deletionTimestamp) {
      await log(`The Cluster ${label} is already gone, or being deleted.`);
      return;
    }
    const { name, uid, annotations } = cluster.metadata;
    const isInLedger = (await readLedger()).some(({ id }) => id === uid);
    if (annotations[markAnnotation] !== clusterId && !isInLedger) {
      throw new ConflictError(
        `Slipway neither made nor adopted the Cluster ${label}. It was left alone.`,
      );
    }
    await log(`Deleting the Cluster ${label}.`);
    await site.client.delete(site.resources.Cluster, { name, uid }, { signal });
  });
}
