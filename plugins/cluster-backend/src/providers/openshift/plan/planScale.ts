import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Change,
  checkPatch,
} from '@slipway/plugin-cluster-common';
import { openShiftSteps } from '@slipway/plugin-cluster-common/internal';
import { differenceBy } from 'lodash';
import type { ProviderPlan } from '../../provider';
import type { ManagedCluster } from '../../records';
import { error } from '../../shared/findings';
import { listOf } from '../../shared/suggest';
import { checkScale } from '../checks';
import { readInstallation } from '../installer';
import { readProgress } from '../progress';
import {
  type Layout,
  listByProject,
  listMachines,
  type LiveMachine,
  machinesOf,
  type Row,
  rowsOf,
} from '../resources';
import { checkChange, checkSpec } from '../rules';
import type { Site } from '../Site';
import { factsOf, layoutFor } from '../spec';
import { joinFindings } from './findings';

const { workers, csrs, ingress, removeWorkers } = openShiftSteps;

export async function planScale(
  site: Site,
  cluster: ManagedCluster,
  given: JsonObject,
): Promise<Partial<ProviderPlan>> {
  const { id, name, spec: previous, secrets } = cluster;
  const installation = await readInstallation(secrets);
  const phase = (await readProgress(secrets))?.phase;
  if (!installation || (phase !== 'ready' && phase !== 'updating')) {
    const message = `The cluster ${name} is not fully installed. Retry its last request, or delete it.`;
    return { findings: [error('not-installed', 'name', message)] };
  }

  const { spec, findings: ruled } = checkSpec(
    applyPatch(previous, given),
    name,
  );
  const { changes, findings: fixed } = checkChange(previous, spec);
  const refusals = joinFindings(
    [...checkPatch(previous, given), ...fixed],
    ruled.filter(({ severity }) => severity === 'error'),
  );
  if (refusals.length > 0) return { findings: refusals, changes };

  const before = layoutFor(site, cluster, installation.infraId);
  const after = layoutFor(site, { name, spec }, installation.infraId);
  const { findings, size } = await checkScale(site, before, after);
  const live = await listMachines({ google: site.google, layout: after }, id);
  const repairs = repairsOf(before, after, live, phase === 'ready');
  const { replicas } = after.workers;
  const unneeded =
    replicas > before.workers.replicas
      ? [removeWorkers]
      : [workers, csrs, ingress];
  const all = [...changes, ...repairs];
  return {
    spec,
    pinned: {
      patch: { installConfig: { compute: [{ name: 'worker', replicas }] } },
    },
    findings: all.length > 0 ? findings : [],
    facts: factsOf(after),
    size,
    changes: all,
    resources: listByProject(addedWorkers(before, after)),
    skippedSteps: repairs.length > 0 ? [] : unneeded.map(step => step.id),
  };
}

function addedWorkers(before: Layout, after: Layout): Row[] {
  const [had, has] = [before, after].map(layout =>
    rowsOf(layout, []).filter(({ stage }) => stage === 'workers'),
  );
  return differenceBy(has, had, 'name');
}

/** What the run puts right besides the change that was asked for. */
function repairsOf(
  before: Layout,
  after: Layout,
  live: LiveMachine[],
  isLastRunFinished: boolean,
): Change[] {
  const [had, has] = [before, after].map(layout =>
    machinesOf(layout, 'worker').map(({ name }) => name),
  );
  const there = live
    .filter(({ role }) => role === 'worker')
    .map(({ name }) => name);
  const gone = has.filter(name => had.includes(name) && !there.includes(name));
  const strays = there
    .filter(name => !had.includes(name) && !has.includes(name))
    .sort();

  const repairs: Change[] = [];
  if (gone.length > 0) {
    const description = `Makes anew the workers that are gone: ${listOf(gone)}.`;
    repairs.push({ path: '', after: gone, description, disruption: 'none' });
  }
  if (strays.length > 0) {
    const description = `Drains and deletes the workers of an unfinished scaling: ${listOf(strays)}.`;
    repairs.push({
      path: '',
      before: strays,
      description,
      disruption: 'destructive',
    });
  }
  if (!isLastRunFinished) {
    const description =
      'The last scaling did not finish. Brings every worker that stays back into service.';
    repairs.push({ path: '', description, disruption: 'none' });
  }
  return repairs;
}
