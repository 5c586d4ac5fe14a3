import { z } from 'zod';
import type { Server } from '../../../connectors/openstack';
import type { Observation } from '../../provider';
import { markAnnotation } from '../../shared/mark';
import { sizeOf } from '../../shared/openstack/machines/layout';
import { type Cluster, hasSlipwayLayout, isOnOpenStack } from '../objects';
import type { Site, Surroundings } from '../Site';
import { specOf } from '../spec';
import { nodesOf, serversOf } from './nodes';
import { statusOf } from './status';

export const revisionSchema = z.object({
  createdAt: z.string(),
  generation: z.number(),
  isDone: z.boolean(),
  serverIds: z.array(z.string()),
});

/** A watch on the Clusters would miss what changes in their configs, servers and nodes. */
export async function lookAtClusters(
  site: Site,
  signal: AbortSignal,
): Promise<Observation[]> {
  const clusters = (await site.clusters()).filter(
    each => isOnOpenStack(each) || hasSlipwayLayout(each),
  );
  const [surroundings, servers] = await Promise.all([
    site.surroundings(),
    site.cloud.nova.servers(),
  ]);
  return Promise.all(
    clusters.map(cluster =>
      observationOf(site, cluster, { surroundings, servers, signal }),
    ),
  );
}

async function observationOf(
  site: Site,
  cluster: Cluster,
  {
    surroundings,
    servers,
    signal,
  }: { surroundings: Surroundings; servers: Server[]; signal: AbortSignal },
): Promise<Observation> {
  const {
    name,
    uid,
    annotations,
    generation,
    creationTimestamp,
    deletionTimestamp,
  } = cluster.metadata;
  const spec = specOf(cluster, surroundings);
  const own = serversOf(name, cluster.pools, servers);
  const isKnown = hasSlipwayLayout(cluster) || markAnnotation in annotations;
  const reading =
    isKnown && !deletionTimestamp
      ? await nodesOf(site, cluster, signal)
      : undefined;
  const { status, isDone } = statusOf(cluster, spec, { reading, servers: own });
  return {
    name,
    externalId: uid,
    mark: annotations[markAnnotation],
    spec,
    status: { ...status, size: sizeOf(spec.machines, surroundings.flavors) },
    revision: {
      createdAt: creationTimestamp,
      generation,
      isDone,
      serverIds: own.map(({ id }) => id).sort(),
    },
  };
}
