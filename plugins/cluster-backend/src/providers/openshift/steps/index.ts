import type { JsonObject } from '@backstage/types';
import type { Operation } from '@slipway/plugin-cluster-common';
import { openShiftSteps } from '@slipway/plugin-cluster-common/internal';
import type { Step, StepContext } from '../../provider';
import { disabledApis } from '../checks';
import { cleanStartAdvice } from '../cleanStart';
import { CertificatesExpiredError } from '../installer';
import { noteProgress, placeholderOf, type Progress } from '../progress';
import type { Stage } from '../resources';
import { assertWritable, type Site } from '../Site';
import { specAfter } from '../spec';
import {
  awaitOperators,
  enableApis,
  makeIgnition,
  provideNat,
  removeBootstrap,
  startBootstrap,
} from './install';
import { Job, type Order } from './Job';
import { clearExpired, uninstall } from './remove';
import { addWorkers, admitNodes, removeWorkers, routeIngress } from './workers';

type Work = (order: Order) => Promise<void>;
type Key = Exclude<keyof typeof openShiftSteps, 'verify'>;

function making(stage: Stage): Work {
  return async order => (await Job.open(order)).make(stage);
}

const works: Record<Key, Work> = {
  apis: enableApis,
  ignition: makeIgnition,
  nat: provideNat,
  loadBalancers: making('load-balancers'),
  dns: making('dns'),
  firewall: making('firewall'),
  accounts: making('accounts'),
  image: making('image'),
  bootstrap: startBootstrap,
  controlPlane: making('control-plane'),
  removeBootstrap,
  workers: addWorkers,
  csrs: admitNodes,
  ingress: routeIngress,
  operators: awaitOperators,
  removeWorkers,
  clear: clearExpired,
  uninstall,
};

const phases: Partial<Record<Operation, Progress['phase']>> = {
  update: 'updating',
  delete: 'deleting',
};

export function stepsOf(site: Site): Record<string, Step> {
  const steps: Record<string, Step> = {
    [openShiftSteps.verify.id]: step => verify(site, step),
  };
  for (const key of Object.keys(works) as Key[]) {
    steps[openShiftSteps[key].id] = step => perform(site, step, works[key]);
  }
  return steps;
}

/** Nothing for a delete whose cluster has gone. Any other run refuses then, also if the name is another's by now. */
async function orderOf(
  site: Site,
  step: StepContext,
): Promise<Order | undefined> {
  step.signal.throwIfAborted();
  const { operation, name } = step.plan.intent;
  const cluster = await site.records.find(name);
  if (cluster?.id === step.clusterId) {
    const previous = cluster.spec;
    return { site, step, previous, spec: specAfter(step.plan, previous) };
  }
  if (operation === 'delete') return undefined;
  throw new Error(
    cluster
      ? `Another cluster named ${name} already exists.`
      : `The cluster ${name} is no longer there.`,
  );
}

/** Its result tells `judge` this request's progress from an earlier one's. */
async function verify(site: Site, step: StepContext): Promise<JsonObject> {
  await orderOf(site, step);
  // The one call that both projects answer before their other APIs are enabled.
  await disabledApis(site, site.google.until(step.signal));
  await step.log(
    `Signed in to the projects ${site.serviceProject} and ${site.hostProject}.`,
  );
  return { requestId: step.requestId };
}

async function perform(
  site: Site,
  step: StepContext,
  work: Work,
): Promise<void> {
  assertWritable(site);
  const order = await orderOf(site, step);
  if (!order) return;
  await noteProgress(step, phases[step.plan.intent.operation] ?? 'creating');
  try {
    await work(order);
  } catch (failure) {
    if (!(failure instanceof CertificatesExpiredError)) throw failure;
    // The offer is on the cluster's page, so there has to be one.
    await step.record(placeholderOf(step));
    throw new Error(`${failure.message} ${cleanStartAdvice}`);
  }
}
