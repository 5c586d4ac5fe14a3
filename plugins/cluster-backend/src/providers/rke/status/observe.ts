import type { ClusterStatus } from '@slipway/plugin-cluster-common';
import { chunk, compact } from 'lodash';
import type { InventoryEvent, Observation } from '../../provider';
import type { ManagedCluster } from '../../records';
import { surveyMachines } from '../../shared/openstack/machines';
import { pollClusters } from '../../shared/pollClusters';
import {
  readNodes,
  type Verification,
  verifyNodes,
} from '../../shared/workload';
import type { Site } from '../Site';
import { factsOf, layoutOf } from '../spec';
import { exists, type LastRun, readLastRun, secretNames } from '../stored';

type Survey = Awaited<ReturnType<typeof surveyMachines>>;

type Progress = Omit<LastRun, 'requestId'>;

const readAtOnce = 16;

const underWay: Partial<Record<LastRun['phase'], string>> = {
  creating: 'The cluster is being built.',
  updating: 'RKE is changing the cluster.',
  deleting: 'The cluster is being removed.',
};

export function observe(
  site: Site,
  signal: AbortSignal,
): AsyncIterable<InventoryEvent> {
  return pollClusters(site.records, signal, async () => {
    // Read first, so that no cluster is held against servers older than its record.
    const clusters = (await site.records.list()).filter(exists);
    const survey = await surveyMachines(site.cloud);
    const observations: Observation[] = [];
    for (const some of chunk(clusters, readAtOnce)) {
      observations.push(
        ...(await Promise.all(some.map(each => look(each, survey, signal)))),
      );
    }
    return observations;
  });
}

async function look(
  { id, name, spec, made, isIdle, secrets }: ManagedCluster,
  survey: Survey,
  signal: AbortSignal,
): Promise<Observation> {
  const layout = layoutOf(name, spec);
  const { found, missing, size } = survey(id, layout, made);
  const lastRun = await readLastRun(secrets);
  const kubeconfig = await secrets.get(secretNames.kubeconfig);
  const nodes = kubeconfig
    ? verifyNodes(
        await readNodes(kubeconfig, { allowedServers: 'any', signal }),
        [...found, ...missing],
      )
    : undefined;
  return {
    name,
    externalId: id,
    mark: id,
    spec,
    status: {
      ...progressOf(isIdle ? endOf(lastRun) : lastRun, nodes),
      size,
      facts: factsOf(spec),
      pools: (layout.machines.pools ?? []).map(pool => ({
        name: pool.name,
        machineType: pool.flavor,
        image: pool.image,
        zones: compact([pool.zone]),
        min: pool.count,
        max: pool.count,
      })),
    },
    revision: {
      requestId: lastRun?.requestId ?? '',
      verified: nodes?.verified ?? false,
    },
  };
}

/** A request can fail or be cancelled where no step is there to note it. */
function endOf(lastRun: LastRun | undefined): Progress {
  if (lastRun && !underWay[lastRun.phase]) return lastRun;
  const work = lastRun?.phase === 'deleting' ? 'removed' : 'built or changed';
  return {
    phase: 'failed',
    failure: `The last request ended while the cluster was being ${work}.`,
  };
}

function progressOf(
  lastRun: Progress | undefined,
  nodes: Verification | undefined,
): Verification['status'] & Pick<ClusterStatus, 'phase'> {
  const phase = lastRun?.phase ?? 'creating';
  const status = nodes?.status ?? {
    health: 'unknown',
    message: '',
    conditions: [],
    problems: [],
  };
  if (phase === 'ready') return { ...status, phase };
  if (phase !== 'failed') {
    // Nodes come and go during a run, which is nobody's problem yet.
    const health = phase === 'updating' ? status.health : 'unknown';
    return {
      ...status,
      phase,
      health,
      message: underWay[phase]!,
      problems: [],
    };
  }
  const cause = lastRun?.failure ?? '';
  return {
    ...status,
    phase,
    health: status.health === 'healthy' ? 'degraded' : status.health,
    message: cause,
    problems: [
      {
        code: 'rke-failed',
        cause,
        advice:
          "Read the request's log, put the cause right and retry it. The state file is kept.",
        whoseMove: 'platform',
        retried: false,
      },
      ...status.problems,
    ],
  };
}
