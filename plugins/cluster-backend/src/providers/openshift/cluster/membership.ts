import { compact } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import {
  deleteNodes,
  drainNodes,
  faultOf,
  listNodes,
} from '../../shared/workload';
import { apiOf, requireInstallation } from '../installer';
import { hostNamesOf, type Machine, type MachineRef, nodeOf } from './machines';
import { approveNodeRequests } from './nodeRequests';

type Context = Pick<StepContext, 'log' | 'signal' | 'secrets'>;

/** The cluster clears an approved request away after this long. */
const requestsKeptMs = 60 * 60_000;
const longestPauseMs = 10_000;

async function connect({ secrets, signal }: Context): Promise<UntrustedApi> {
  return apiOf(await requireInstallation(secrets), signal);
}

/**
 * Approves each machine's client request, then its serving request, until all
 * are ready Nodes. Give it every master and worker. Safe to repeat. At the time
 * limit it throws, and says what each machine lacks.
 */
export async function joinMachines(
  context: Context,
  machines: Machine[],
  { timeLimitMs = 30 * 60_000 } = {},
): Promise<void> {
  const { log, signal } = context;
  const api = await connect(context);
  const deadline = performance.now() + timeLimitMs;
  const reported = new Set<string>();

  async function findLacking(): Promise<string[]> {
    const nodes = await listNodes(api);
    const round = await approveNodeRequests(api, { machines, nodes, log });
    for (const { request, reason } of round.leftPending) {
      if (reported.has(request)) continue;
      reported.add(request);
      await log(`Leaving ${request} pending: ${reason}.`);
    }
    return machines.flatMap(machine => {
      const { name, createdAt } = machine;
      const node = nodeOf(machine, nodes);
      // A kubelet that was kept waiting leaves several client requests behind.
      const kind = node ? 'serving' : 'client';
      const refused = round.leftPending.find(
        each => each.machine === name && each.kind === kind,
      );
      const isOld = Date.now() - Date.parse(createdAt) > requestsKeptMs;
      const serves = round.serving.has(name) || (isOld && !refused);
      if (node && serves) return node.ready ? [] : `${name} is not ready`;
      if (refused) return `${name}'s request is pending, as ${refused.reason}`;
      return `${name} has not asked for its ${kind} certificate`;
    });
  }

  for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 1.5, longestPauseMs)) {
    // The API servers restart several times while a cluster installs.
    const lacking = await findLacking().catch(failure => [
      faultOf(failure).replace(/\.$/, ''),
    ]);
    if (lacking.length === 0) return;
    if (performance.now() >= deadline) {
      throw new Error(
        `Not every machine joined the cluster in time: ${listOf(lacking)}. A retry waits again.`,
      );
    }
    await sleep(pauseMs, undefined, { signal });
  }
}

/** Cordons the machines' Nodes and evicts their pods. One that never joined is passed over. */
export async function drainMachines(
  context: Context,
  machines: MachineRef[],
): Promise<void> {
  const api = await connect(context);
  await drainNodes(api, machines.flatMap(hostNamesOf), context);
}

/** Undoes a drain's cordon, for machines that are to stay after all. */
export async function uncordonMachines(
  context: Context,
  machines: MachineRef[],
): Promise<void> {
  const api = await connect(context);
  for (const name of await findNodeNames(api, machines)) {
    await context.log(`Uncordoning ${name}.`);
    await api.write({
      method: 'PATCH',
      path: `/api/v1/nodes/${encodeURIComponent(name)}`,
      body: { spec: { unschedulable: false } },
      expected: [404],
    });
  }
}

/** Once the instances are gone, since a kubelet that still runs would register again. */
export async function deleteNodesOf(
  context: Context,
  machines: MachineRef[],
): Promise<void> {
  const api = await connect(context);
  await deleteNodes(api, await findNodeNames(api, machines), context);
}

async function findNodeNames(
  api: UntrustedApi,
  machines: MachineRef[],
): Promise<string[]> {
  const nodes = await listNodes(api);
  return compact(machines.map(machine => nodeOf(machine, nodes)?.name));
}
