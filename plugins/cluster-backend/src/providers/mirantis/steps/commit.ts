import type { JsonObject } from '@backstage/types';
import { pick } from 'lodash';
import type { CommitRequest, Delivery } from '../../../connectors/git';
import type { StepContext } from '../../provider';
import { attachedKubeconfigSecret } from '../../records';
import {
  attemptEntry,
  lastPushOf,
  paramsEntry,
  type Push,
  pushSecret,
} from '../ledger';
import { removeParams, setParams } from '../model/edit';
import { Folder, orFault } from '../model/Folder';
import { initPathOf } from '../model/keys';
import { sealedSecret } from '../model/password';
import { readSettings } from '../settings';
import type { Site } from '../Site';
import { assertOwnName, ownsKeysIn, usableFolder } from './guards';
import { valuesToWrite } from './valuesToWrite';

export async function commitKeys(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name, operation } = step.plan.intent;
  await assertOwnName(site, step);
  const settings = await readSettings(site);
  const isCreate = operation === 'create';
  const delivery = await site.git.commit({
    ...requestOf(step, settings.password.clearForms),
    subject: `${isCreate ? 'Enable' : 'Change'} the OpenStack cloud provider for ${name}`,
    change: async head => {
      const ownsKeys = await ownsKeysIn(site, step, head);
      const folder = await usableFolder(head, step, { settings, ownsKeys });
      const values = await valuesToWrite(step, folder, settings);
      return { [folder.init.path]: setParams(folder.init, values) };
    },
    // Recorded first, since a push can land and its answer be lost.
    log: async message => {
      await step.log(message);
      if (isCreate) await step.record(attemptEntry(step.requestId));
    },
  });
  // A change is planned only for keys that are owned, and its push takes the place of the one that proves it.
  if (!isCreate || !delivery?.review) await step.record(paramsEntry(name));
  return remember(step, delivery);
}

export async function removeKeys(
  site: Site,
  step: StepContext,
): Promise<JsonObject> {
  const { name } = step.plan.intent;
  let delivery: Delivery | undefined;
  const head = await site.git.head();
  const last = await lastPushOf(step.secrets);
  if (
    last?.review &&
    last.operation !== 'delete' &&
    !(await site.git.holds(last, head))
  ) {
    await step.log(`Nobody has merged ${last.review}. Abandon it.`);
  }
  if (await ownsKeysIn(site, step, head)) {
    await assertOwnName(site, step);
    await step.record(paramsEntry(name));
    const path = initPathOf(name);
    delivery = await site.git.commit({
      ...requestOf(step),
      subject: `Remove the OpenStack cloud provider from ${name}`,
      change: async latest =>
        latest.file(path)
          ? { [path]: removeParams((await Folder.read(latest, name)).init) }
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
  written: string[] = [],
): Omit<CommitRequest, 'subject' | 'change'> {
  return {
    ...pick(step, 'requestId', 'requester', 'approvers', 'signal', 'log'),
    async secrets(head): Promise<string[]> {
      const folder = await orFault(() =>
        Folder.read(head, step.plan.intent.name),
      );
      const present = folder instanceof Folder ? folder.init.secrets : [];
      // Single quotes in YAML double those inside them.
      return [...written, ...present].flatMap(text => [
        text,
        text.replaceAll("'", "''"),
      ]);
    },
  };
}

async function remember(
  { plan, secrets }: StepContext,
  delivery: Delivery | undefined,
): Promise<JsonObject> {
  if (!delivery) {
    // The model is as it should be, so no earlier review is awaited either.
    await secrets.remove(pushSecret);
    return {};
  }
  const push: Push = { ...delivery, operation: plan.intent.operation };
  await secrets.set(pushSecret, JSON.stringify(push));
  return pick(delivery, 'commit', 'review');
}
