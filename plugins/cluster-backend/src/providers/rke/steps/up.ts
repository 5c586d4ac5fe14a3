import { assertError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { difference } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StepContext } from '../../provider';
import { surveyMachines } from '../../shared/openstack/machines';
import { clusterFileOf } from '../clusterFile';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import {
  builtMark,
  isBuilt,
  noteStart,
  readApplied,
  secretNames,
  stateLostMessage,
} from '../stored';
import { joinedIds, joinedMark, refuseTaken } from './existingServers';
import { runRke } from './runRke';
import { wantedSpec } from './verify';

const unreachable =
  /Provisioning incomplete|failed to connect to the following etcd host/;
const longestPauseMs = 20_000;

export async function up(site: Site, step: StepContext): Promise<JsonObject> {
  const { plan, requestId, secrets } = step;
  site.assertWritable();
  const { file, hasNewServers, existingIds } = await prepare(site, step);
  const hasState = Boolean(await secrets.get(secretNames.state));
  if (!hasState && isBuilt(await step.readLedger())) {
    throw new Error(stateLostMessage);
  }

  await step.log('Running rke up.');
  const phase = plan.intent.operation === 'create' ? 'creating' : 'updating';
  const noteEnd = await noteStart(secrets, { requestId, phase });
  try {
    // This touches no node, so the certificates are stored before any node has them.
    const failure = hasState
      ? undefined
      : await runRke(site, step, ['up', '--init'], file);
    if (failure) throw new Error(`rke up failed: ${failure}`);
    await step.record(builtMark(plan.intent.name));
    for (const id of existingIds) await step.record(joinedMark(id));

    const waitMs = hasNewServers ? site.config.ssh.waitSeconds * 1000 : 0;
    await upOnceReachable(site, step, file, waitMs);
  } catch (failure) {
    assertError(failure);
    await noteEnd({ phase: 'failed', failure: failure.message });
    throw failure;
  }
  const left = difference(joinedIds(await step.readLedger()), existingIds);
  for (const id of left) await step.forget(joinedMark(id));
  await noteEnd({ phase: 'ready' });
  return { requestId };
}

async function prepare(
  site: Site,
  step: StepContext,
): Promise<{
  file: JsonObject;
  hasNewServers: boolean;
  existingIds: string[];
}> {
  const { name } = step.plan.intent;
  const spec = await wantedSpec(site, step);
  const { found, missing } = (await surveyMachines(site.cloud))(
    step.clusterId,
    layoutOf(name, spec),
    await step.readLedger(),
  );
  // RKE would take a node that is left out for one to be removed.
  const absent = [...missing, ...found.filter(({ address }) => !address)];
  if (absent.length > 0) {
    throw new Error(
      `These servers are gone, or have no address: ${absent.map(each => each.name).join(', ')}.`,
    );
  }
  const existing = found.filter(({ pool }) => !pool);
  await refuseTaken(site, step, existing);
  const applied = await readApplied(step.secrets);
  const inherited = await step.secrets.get(secretNames.inherited);
  const joined = new Set(applied?.nodes.map(node => node.hostnameOverride));
  return {
    hasNewServers: found.some(each => each.pool && !joined.has(each.name)),
    existingIds: existing.map(({ id }) => id),
    file: clusterFileOf({
      name,
      spec,
      machines: found,
      sshUser: site.config.ssh.user,
      signIn: site.signIn(),
      applied,
      inherited: inherited && JSON.parse(inherited),
    }),
  };
}

/** Nova calls a server active long before its SSH and Docker answer. */
async function upOnceReachable(
  site: Site,
  step: StepContext,
  file: JsonObject,
  waitMs: number,
): Promise<void> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    const isLastTry = performance.now() >= deadline;
    const failure = await runRke(site, step, ['up'], file);
    if (!failure) return;
    if (!unreachable.test(failure)) {
      throw new Error(`rke up failed: ${failure}`);
    }
    if (isLastTry) {
      throw new Error(
        `rke up failed: ${failure}. Check that the portal reaches port 22 there, that ${site.config.ssh.user} takes the target's key, and that this user may use Docker.`,
      );
    }
    await step.log('Some servers do not answer yet. Trying again shortly.');
    await sleep(Math.min(longestPauseMs, waitMs / 10), undefined, {
      signal: step.signal,
    });
  }
}
