import type { ClusterStatus, Problem } from '@slipway/plugin-cluster-common';
import { compact, isEqual } from 'lodash';
import type { Observation } from '../../provider';
import { attachedKubeconfigSecret } from '../../records';
import { machineFacts } from '../../shared/openstack/machines';
import { listOf } from '../../shared/suggest';
import { readNodes, verifyNodes } from '../../shared/workload';
import { groupOf } from '../layout';
import { adoptionKind } from '../ledger';
import { Folder } from '../model/Folder';
import { initPathOf } from '../model/keys';
import type { Site } from '../Site';
import type { Revision } from './judge';
import type { Sighting } from './sightings';

type Stage = Pick<ClusterStatus, 'phase' | 'message'>;

export async function observationOf(
  { git, allowedServers }: Site,
  sighting: Sighting,
  signal: AbortSignal,
): Promise<Observation> {
  const { name, externalId, managed, spec, push, isPending } = sighting;
  const kubeconfig = await managed?.secrets.get(attachedKubeconfigSecret);
  const instances = [...sighting.found, ...sighting.missing].filter(
    each => groupOf(each) !== 'saltMaster',
  );
  const nodes = kubeconfig
    ? verifyNodes(
        await readNodes(kubeconfig, { allowedServers, signal }),
        instances,
      )
    : undefined;
  const stage = stageOf(sighting, Boolean(nodes));
  const isUnderWay = stage?.phase === 'creating' || stage?.phase === 'deleting';
  const problems = isUnderWay ? [] : problemsOf(sighting);

  let health = isUnderWay ? 'unknown' : (nodes?.status.health ?? 'unknown');
  if (health === 'healthy' && problems.length > 0) health = 'degraded';
  const revision: Revision = {
    ...(push && !isPending && { landed: push.commit }),
    isEnabled: isEnabled(sighting),
    hasKubeconfig: Boolean(nodes),
    isVerified: Boolean(nodes?.verified),
  };
  return {
    name,
    externalId,
    mark: managed?.id,
    spec,
    revision,
    status: {
      conditions: [],
      ...nodes?.status,
      phase: stage?.phase ?? 'ready',
      health,
      message: compact([
        problems[0]?.cause,
        stage?.message ?? nodes?.status.message,
      ]).join(' '),
      awaitsKubeconfig:
        managed && revision.isEnabled && !isPending && !revision.isVerified,
      size: sighting.size,
      facts: [
        { label: 'Model', value: `${initPathOf(name)} on ${git.description}` },
        ...machineFacts(spec.machines),
      ],
      pools: (spec.machines.pools ?? []).map(pool => ({
        name: pool.name,
        machineType: pool.flavor,
        image: pool.image,
        zones: compact([pool.zone]),
        min: pool.count,
        max: pool.count,
      })),
      problems: [...problems, ...(nodes?.status.problems ?? [])],
    },
  };
}

function isEnabled({ folder }: Sighting): boolean {
  return folder instanceof Folder && folder.init.enablesProvider;
}

/** Nothing once the nodes alone tell how the cluster is. */
function stageOf(sighting: Sighting, hasNodes: boolean): Stage | undefined {
  const { managed, spec, push, isPending, ownsKeys } = sighting;
  if (!managed) {
    return {
      phase: 'unknown',
      message:
        'The model turns the OpenStack cloud provider on. To see the nodes, adopt the cluster and attach a kubeconfig.',
    };
  }
  // Git does not tell of a rejected review. Its change is over once the model's ids are the approved ones.
  const isOver =
    push?.operation === 'update' && isEqual(managed.spec._param, spec._param);
  if (push && isPending && !isOver) {
    const phases: Record<string, Stage['phase']> = {
      create: 'creating',
      delete: 'deleting',
    };
    return {
      phase: phases[push.operation] ?? 'updating',
      message: `The change to the model awaits review, as ${push.review}.`,
    };
  }
  const isAdopted = managed.made.some(({ kind }) => kind === adoptionKind);
  if (!ownsKeys && !isEnabled(sighting)) {
    return {
      phase: 'creating',
      message: 'The cloud provider is not in the model yet.',
    };
  }
  if (hasNodes) return undefined;
  return isAdopted || !isEnabled(sighting)
    ? { phase: 'unknown', message: 'Attach a kubeconfig to see the nodes.' }
    : {
        phase: 'creating',
        message:
          'The model has the cloud provider. Waiting for the deployment, and for an owner to attach its kubeconfig.',
      };
}

function problemsOf(sighting: Sighting): Problem[] {
  const { name, folder, found, missing } = sighting;
  const down = [
    ...missing.map(each => `${each.name} (gone)`),
    ...found
      .filter(({ status }) => status !== 'ACTIVE')
      .map(each => `${each.name} (${each.status})`),
  ];
  const [override] =
    folder instanceof Folder
      ? folder.overrides().filter(({ severity }) => severity === 'error')
      : [];
  return compact([
    !isEnabled(sighting) && {
      code: 'provider-disabled',
      cause:
        folder instanceof Folder
          ? `${initPathOf(name)} no longer turns the OpenStack cloud provider on.`
          : folder.message,
      advice: "Find the commit in the model's history, and revert it.",
    },
    override && {
      code: override.code,
      cause: override.message,
      advice: 'Keep the ten keys in kubernetes/init.yml alone.',
    },
    down.length > 0 && {
      code: 'server-down',
      cause: `Not running: ${listOf(down)}.`,
      advice: 'Start or restore the servers in OpenStack.',
    },
  ]).map(problem => ({ ...problem, whoseMove: 'owner', retried: false }));
}
