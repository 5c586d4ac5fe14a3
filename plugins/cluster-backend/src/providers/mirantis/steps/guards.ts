import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  type MirantisSpec,
  mirantisSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { isEqual } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { StepContext } from '../../provider';
import { lastPushOf, ownsKeysAt } from '../ledger';
import { Folder } from '../model/Folder';
import { checkModel } from '../plan/checkModel';
import type { Settings } from '../settings';
import type { Site } from '../Site';

export function assertWritable({ readOnly }: Site, step: StepContext): void {
  step.signal.throwIfAborted();
  if (readOnly) throw new NotAllowedError('This target is read-only.');
}

export async function assertOwnName(
  { records }: Site,
  { plan: { intent }, clusterId }: StepContext,
): Promise<void> {
  const holder = await records.find(intent.name);
  if (holder && holder.id !== clusterId) {
    throw new ConflictError(
      `Another cluster called ${intent.name} already exists.`,
    );
  }
}

export async function ownsKeysIn(
  { git }: Site,
  { readLedger, secrets }: StepContext,
  head: Snapshot,
): Promise<boolean> {
  return ownsKeysAt(git, head, {
    made: await readLedger(),
    push: await lastPushOf(secrets),
  });
}

export function plannedSpec({ plan }: StepContext): MirantisSpec {
  return mirantisSpecSchema.parse(plan.intent.spec);
}

/** The cluster's folder, unless it has changed since the plan in a way that matters. */
export async function usableFolder(
  head: Snapshot,
  step: StepContext,
  { settings, ownsKeys }: { settings: Settings; ownsKeys: boolean },
): Promise<Folder> {
  const { name, operation } = step.plan.intent;
  const folder = await Folder.read(head, name);
  if (folder.init.enablesProvider && !ownsKeys) {
    throw new ConflictError(
      `The cluster ${name} already exists: somebody else has turned the cloud provider on in ${folder.init.path}.`,
    );
  }
  if (
    operation === 'create' &&
    !isEqual(folder.names, plannedSpec(step).names)
  ) {
    throw new ConflictError(
      "The model's host names or domain have changed since the plan was approved.",
    );
  }
  const fault = (await checkModel(folder, settings, {})).find(
    ({ severity }) => severity === 'error',
  );
  if (fault) throw new ConflictError(fault.message);
  return folder;
}
