import type { Problem } from '@slipway/plugin-cluster-common';
import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { compact, isEqual, keyBy, memoize } from 'lodash';
import type { Snapshot } from '../../connectors/git';
import type { InventoryEvent, Observation } from '../provider';
import { type Cluster, clusterOf } from './Cluster';
import { type Drift, driftOf } from './drift';
import { exposedTokenEntry, lastPushOf } from './ledger';
import type { Site } from './Site';
import { observeClusters, revisionSchema } from './status';

const exposedToken: Problem = {
  code: 'token-exposed',
  cause: 'A host that has left the cluster still knows its bootstrap token.',
  advice: 'Rotate the bootstrap token.',
  whoseMove: 'owner',
  retried: false,
};

type DriftReader = (cluster: Cluster, lastCommit?: string) => Promise<Drift>;

/** Adds what the control repository says of each cluster to what its API says. */
export async function* observe(
  site: Site,
  signal: AbortSignal,
): AsyncIterable<InventoryEvent> {
  let known: { head: Snapshot; read: DriftReader } | undefined;
  for await (const event of observeClusters(site, signal)) {
    if (event.type !== 'seen') {
      yield event;
      continue;
    }
    // The head that was just fetched, and then the records: a cluster that is idle now pushed nothing after it.
    const head = await site.git.head({ maxAgeMs: Infinity });
    const clusters = keyBy(await site.records.list(), 'id');
    if (known?.head !== head) known = { head, read: driftReader(site, head) };
    const { read } = known;
    const observations = await Promise.all(
      event.observations.map(observation => {
        const managed = clusters[observation.externalId];
        return managed && complete(observation, clusterOf(managed), read);
      }),
    );
    yield { type: 'seen', observations: compact(observations) };
  }
}

/** Reads a cluster's files once for each head, however often it is looked at. */
function driftReader(site: Site, head: Snapshot): DriftReader {
  return memoize(
    (cluster: Cluster, _lastCommit?: string) => driftOf(site, head, cluster),
    ({ id, spec }, lastCommit) => JSON.stringify([id, spec, lastCommit]),
  );
}

/** Nothing once the review of its removal is over. */
async function complete(
  observation: Observation,
  cluster: Cluster,
  readDrift: DriftReader,
): Promise<Observation | undefined> {
  const { status } = observation;
  const push = await lastPushOf(cluster.secrets);
  const { landed } = revisionSchema.parse(observation.revision);
  if (push?.stepId === puppetSteps.removeData.id && push.commit === landed) {
    return undefined;
  }
  // While a request runs, the repository is ahead of the approved spec or behind it.
  if (!cluster.isIdle || ['failed', 'deleting'].includes(status.phase)) {
    return observation;
  }
  const { spec, problems } = await readDrift(cluster, push?.commit);
  const isExposed = cluster.made.some(made => isEqual(made, exposedTokenEntry));
  return {
    ...observation,
    spec,
    status: {
      ...status,
      problems: [
        ...status.problems,
        ...problems,
        ...(isExposed ? [exposedToken] : []),
      ],
    },
  };
}
