import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type MirantisSpec,
  mirantisSpecSchema,
} from '@slipway/plugin-cluster-common';
import { pick } from 'lodash';
import type { CommitRequest, Delivery } from '../../../connectors/git';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { StepContext } from '../../provider';
import { attachedKubeconfigSecret } from '../../records';
import {
  lastPushOf,
  ownsParams,
  paramsEntry,
  type Push,
  pushSecret,
} from '../ledger';
import { removeParams, setParams } from '../model/edit';
import { Folder } from '../model/Folder';
import { initPathOf, specKeys } from '../model/keys';
import { sealedSecret } from '../model/password';
import { readSettings } from '../settings';
import type { Site } from '../Site';
import { assertOwnName, plannedSpec, usableFolder } from './guards';

export async function commitKeys(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name, operation } = step.plan.intent;
  await assertOwnName(site, step);
  const settings = await readSettings(site);
  const ownsKeys = ownsParams(await step.readLedger());
  try {
    const delivery = await site.git.commit({
      ...requestOf(step),
      subject: `${operation === 'create' ? 'Enable' : 'Change'} the OpenStack cloud provider for ${name}`,
      change: async head => {
        const folder = await usableFolder(head, step, { settings, ownsKeys });
        const values = settings.valuesFor(
          paramsToWrite(step, folder),
          await settings.password.write(step.secrets),
        );
        return { [folder.init.path]: setParams(folder.init, values) };
      },
      // Recorded first, since a push can land and its answer be lost.
      log: async message => {
        await step.log(message);
        await step.record(paramsEntry(name));
      },
    });
    await step.record(paramsEntry(name));
    return await remember(step, delivery);
  } catch (failure) {
    const mayHaveLanded =
      failure instanceof TargetUnavailableError || step.signal.aborted;
    if (!ownsKeys && !mayHaveLanded) await step.forget(paramsEntry(name));
    throw failure;
  }
}

/** An id that a change does not name stays as the model has it. */
function paramsToWrite(
  step: StepContext,
  folder: Folder,
): MirantisSpec['_param'] {
  const { operation, patch = {} } = step.plan.intent;
  if (operation === 'create') return plannedSpec(step)._param;
  const _param = Object.fromEntries(
    specKeys.map(key => [key, folder.param(key)]),
  );
  return mirantisSpecSchema.shape._param.parse(
    applyPatch({ _param }, patch)._param,
  );
}

export async function removeKeys(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name } = step.plan.intent;
  let delivery: Delivery | undefined;
  if (ownsParams(await step.readLedger())) {
    await assertOwnName(site, step);
    const last = await lastPushOf(step.secrets);
    if (last?.review && last.operation !== 'delete') {
      if (!(await site.git.holds(last))) {
        await step.log(`Nobody has merged ${last.review}. Abandon it.`);
      }
    }
    const path = initPathOf(name);
    delivery = await site.git.commit({
      ...requestOf(step),
      subject: `Remove the OpenStack cloud provider from ${name}`,
      change: async head =>
        head.file(path)
          ? { [path]: removeParams((await Folder.read(head, name)).init) }
          : {},
    });
  }
  await step.secrets.remove(attachedKubeconfigSecret);
  await step.secrets.remove(sealedSecret);
  // Under review, the cluster stays in sight until the base branch holds the removal.
  if (delivery?.review) return remember(step, delivery);

  for (const entry of await step.readLedger()) await step.forget(entry);
  await step.secrets.remove(pushSecret);
  return pick(delivery, 'commit');
}

function requestOf(
  step: StepContext,
): Omit<CommitRequest, 'subject' | 'change'> {
  return pick(step, 'requestId', 'requester', 'approvers', 'signal', 'log');
}

async function remember(
  { plan, secrets }: StepContext,
  delivery: Delivery | undefined,
): Promise<JsonObject> {
  if (!delivery) return {};
  const push: Push = { ...delivery, operation: plan.intent.operation };
  await secrets.set(pushSecret, JSON.stringify(push));
  return pick(delivery, 'commit', 'review');
}
