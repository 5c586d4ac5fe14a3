import { chunk } from 'lodash';
import type { InventoryEvent, Observation } from '../../provider';
import type { ManagedCluster } from '../../records';
import { pollClusters } from '../../shared/pollClusters';
import { needsCleanStart } from '../cleanStart';
import { lookAtCluster } from '../cluster';
import { readInstallation } from '../installer';
import { nodesOf } from '../nodes';
import { exists, readProgress } from '../progress';
import { listMachines } from '../resources';
import type { Site } from '../Site';
import { Sizes } from '../size';
import { factsOf, layoutFor } from '../spec';
import { statusOf } from './phase';
import type { Revision } from './revision';

const readAtOnce = 8;

export function observe(
  site: Site,
  signal: AbortSignal,
): AsyncIterable<InventoryEvent> {
  const google = site.google.until(signal);
  const sizes = new Sizes(google);
  const look = (cluster: ManagedCluster): Promise<Observation> =>
    observationOf({ ...site, google }, cluster, sizes, signal);

  return pollClusters(site.records, signal, async () => {
    const clusters = (await site.records.list()).filter(exists);
    // An empty target, too, has to show whether Google answers.
    if (clusters.length === 0) {
      await google.projects.permissions(site.serviceProject, [
        'compute.instances.list',
      ]);
    }
    const observations: Observation[] = [];
    for (const some of chunk(clusters, readAtOnce)) {
      observations.push(...(await Promise.all(some.map(look))));
    }
    return observations;
  });
}

async function observationOf(
  site: Site,
  { id, name, spec, isIdle = false, secrets }: ManagedCluster,
  sizes: Sizes,
  signal: AbortSignal,
): Promise<Observation> {
  const { google, readOnly } = site;
  // Read first, so that a finished run is never held against older instances.
  const progress = await readProgress(secrets);
  const phase = progress?.phase ?? 'creating';
  const installation = await readInstallation(secrets);
  const layout = layoutFor(site, { name, spec }, installation?.infraId);
  const live = await listMachines({ google, layout }, id);
  const { found, missing } = nodesOf(layout, live);
  const own =
    installation?.isBootstrapped && phase !== 'deleting'
      ? await lookAtCluster(installation, found, {
          readOnly,
          isRunAtWork: phase !== 'ready' && !isIdle,
          signal,
        })
      : undefined;

  // An unfinished scaling may have left more workers than were approved, and they count.
  const replicas = Math.max(
    layout.workers.replicas,
    live.filter(({ role }) => role === 'worker').length,
  );
  const workers = { ...layout.workers, replicas };
  const revision: Revision = {
    requestId: progress?.requestId,
    needsCleanStart: needsCleanStart(installation, progress),
  };
  const pools = { master: layout.controlPlane, worker: layout.workers };
  return {
    name,
    externalId: id,
    mark: id,
    spec,
    status: {
      ...statusOf({ ...revision, phase, isIdle, missing }, own),
      size: await sizes.of({ ...layout, workers }),
      facts: [
        ...factsOf(layout),
        ...(installation
          ? [{ label: 'Infrastructure id', value: installation.infraId }]
          : []),
      ],
      pools: Object.entries(pools).map(([role, pool]) => ({
        name: role,
        machineType: pool.machineType,
        image: installation?.image.name,
        zones: pool.zones,
        min: pool.replicas,
        max: pool.replicas,
      })),
    },
    revision,
  };
}
