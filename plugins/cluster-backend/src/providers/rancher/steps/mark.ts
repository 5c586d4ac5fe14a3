import type { StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { markAnnotation } from '../../shared/mark';
import type { Site } from '../Site';
import { getPlanned } from './planned';
import { type Written, writtenAs } from './written';

export function mark(site: Site, step: StepContext): Promise<Written> {
  const { clusterId, log, record } = step;
  return lookAgainOnConflict(async () => {
    const cluster = await getPlanned(site, step);
    const { name, uid, resourceVersion, annotations } = cluster.metadata;
    if (annotations[markAnnotation] !== clusterId) {
      await log(`Marking the Cluster ${site.config.namespace}/${name}.`);
      await site.client.patch(site.resources.Cluster, name, {
        metadata: {
          resourceVersion,
          annotations: { [markAnnotation]: clusterId },
        },
      });
    }
    await record({ kind: 'Cluster', id: uid });
    return { ...writtenAs(cluster), mark: clusterId };
  });
}
