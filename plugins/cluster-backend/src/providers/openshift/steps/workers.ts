import { differenceBy, intersectionBy, uniqBy } from 'lodash';
import type { Made } from '../../records';
import {
  deleteNodesOf,
  drainMachines,
  joinMachines,
  type MachineRef,
  uncordonMachines,
} from '../cluster';
import { noteProgress } from '../progress';
import { machinesOf } from '../resources';
import { Job, type Order } from './Job';

/** In the ledger from before a worker's drain until its Node is gone, which outlives the instance. */
const leavingKind = 'openshift-leaving';

function entryOf({ zone, name }: MachineRef): Made {
  return { kind: leavingKind, id: `${zone}/${name}` };
}

function refsOf(
  { layout }: Job,
  machines: Omit<MachineRef, 'project'>[],
): MachineRef[] {
  const project = layout.projectID;
  return machines.map(({ zone, name }) => ({ project, zone, name }));
}

async function readLeaving(job: Job): Promise<MachineRef[]> {
  const entries = (await job.step.readLedger())
    .filter(({ kind }) => kind === leavingKind)
    .map(({ id }) => id.split('/'))
    .map(([zone, name]) => ({ zone, name }));
  return refsOf(job, entries);
}

/** Whatever this or an unfinished scaling takes away, with or without an instance. */
async function findSurplus(job: Job): Promise<MachineRef[]> {
  const known = refsOf(job, [
    ...machinesOf(job.previousLayout, 'worker'),
    ...(await job.resources.surplusWorkers()),
    ...(await readLeaving(job)),
  ]);
  const wanted = machinesOf(job.layout, 'worker');
  return differenceBy(uniqBy(known, 'name'), wanted, 'name');
}

function isScaling({ step }: Job): boolean {
  return step.plan.intent.operation === 'update';
}

export async function addWorkers(order: Order): Promise<void> {
  const job = await Job.open(order);
  if (isScaling(job)) await reclaimWorkers(job);
  await job.make('workers');
}

/** Undoes what an unfinished scaling, or the loss of an instance, did to the workers that stay. */
async function reclaimWorkers(job: Job): Promise<void> {
  const { step, layout, resources } = job;
  const wanted = refsOf(job, machinesOf(layout, 'worker'));
  // A new machine is not admitted while a Node has its name.
  const absent = differenceBy(wanted, await resources.machines(), 'name');
  await deleteNodesOf(step, absent);

  const staying = intersectionBy(await readLeaving(job), wanted, 'name');
  await uncordonMachines(step, staying);
  for (const machine of staying) await step.forget(entryOf(machine));
}

export async function admitNodes(order: Order): Promise<void> {
  const job = await Job.open(order);
  await joinMachines(job.step, await job.machines());
}

export async function routeIngress(order: Order): Promise<void> {
  const job = await Job.open(order);
  if (!isScaling(job)) {
    await job.make('ingress');
    return;
  }
  await job.resources.routeToWorkers(job.supplies);
  if ((await findSurplus(job)).length === 0) {
    await noteProgress(job.step, 'ready');
  }
}

export async function removeWorkers(order: Order): Promise<void> {
  const job = await Job.open(order);
  const { step } = job;
  const surplus = await findSurplus(job);
  for (const machine of surplus) await step.record(entryOf(machine));
  await drainMachines(step, surplus);
  await job.resources.removeSurplusWorkers();
  await deleteNodesOf(step, surplus);
  for (const machine of surplus) await step.forget(entryOf(machine));
  await noteProgress(step, 'ready');
}
