import type { Snapshot } from '../../../connectors/git';
import type { InventoryEvent } from '../../provider';
import { attachedKubeconfigSecret, type ManagedCluster } from '../../records';
import { pollClusters } from '../../shared/pollClusters';
import { isAdopted, lastPushOf, type Push } from '../ledger';
import type { Site } from '../Site';
import { observationOf, type Sighting } from './observation';
import { readCluster } from './reading';
import { Readings } from './Readings';

export function observeClusters(
  site: Site,
  signal: AbortSignal,
): AsyncIterable<InventoryEvent> {
  const readings = new Readings();
  return pollClusters(site.records, signal, async () => {
    const clusters = (await site.records.list()).filter(
      ({ made }) => made.length > 0,
    );
    readings.keepOnly(clusters.map(({ id }) => id));
    // Read before the head, which is then never older than a push that they name.
    const pushes = await Promise.all(
      clusters.map(({ secrets }) => lastPushOf(secrets)),
    );
    const head = await site.git.head();
    return Promise.all(
      clusters.map(async (cluster, index) =>
        observationOf(
          await sight(site, head, cluster, pushes[index]),
          await readings.of(cluster.id, () =>
            readCluster(site, cluster, signal),
          ),
          site.config.moduleVersion,
        ),
      ),
    );
  });
}

async function sight(
  { git }: Site,
  head: Snapshot,
  cluster: ManagedCluster,
  push: Push | undefined,
): Promise<Sighting> {
  const isPending = push?.review && !(await git.holds(push, head));
  return {
    cluster,
    credentials: await credentialsOf(cluster),
    push: push && {
      operation:
        cluster.isIdle && isUndoneDelete(push, head)
          ? 'update'
          : push.operation,
      commit: push.commit,
      awaitedReview: isPending ? push.review : undefined,
    },
  };
}

/** Somebody has reverted the commit of a cancelled delete, so the cluster stays. */
function isUndoneDelete({ operation, files }: Push, head: Snapshot): boolean {
  return (
    operation === 'delete' &&
    Object.entries(files).every(
      ([path, id]) => (head.entry(path)?.id ?? null) !== id,
    )
  );
}

async function credentialsOf({
  made,
  secrets,
}: ManagedCluster): Promise<Sighting['credentials']> {
  if (!isAdopted(made)) return 'generated';
  return (await secrets.get(attachedKubeconfigSecret)) ? 'attached' : 'none';
}
