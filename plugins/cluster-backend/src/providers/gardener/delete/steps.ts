import { ConflictError, stringifyError } from '@backstage/errors';
import { KubernetesApiError } from '../../../connectors/kubernetes';
import type { StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import {
  confirmationAnnotation,
  confirmedForAnnotation,
  isDeletionConfirmed,
} from '../confirmation';
import { findShootOfStep, type PlannedShoot } from '../plannedShoot';
import type { Project } from '../Project';
import { hasFailed, readLiveShoot } from '../status/liveShoot';
import { resume } from '../steps/ask';
import { unconfirm } from '../steps/unconfirm';
import { type Written, writtenAs } from '../steps/written';
import { dualApprovalOf } from './dualApproval';

export function confirmDeletion(
  project: Project,
  step: StepContext,
): Promise<void> {
  return lookAgainOnConflict(async () => {
    const found = await findShootOfStep(project, step);
    if (!found || found.shoot.metadata.deletionTimestamp) {
      await step.log('There is no deletion left to confirm.');
    } else if (!(await confirm(project, step, found))) {
      await step.log('The deletion is already confirmed.');
    }
  });
}

export function deleteShoot(
  project: Project,
  step: StepContext,
): Promise<Written | undefined> {
  const { client, resources, namespace } = project;
  const { plan, signal, log } = step;
  const subject = `Shoot ${namespace}/${plan.intent.name}`;

  return lookAgainOnConflict(async () => {
    const found = await findShootOfStep(project, step);
    if (!found) {
      await log(`The ${subject} is already gone.`);
      return undefined;
    }
    const { shoot } = found;
    if (shoot.metadata.deletionTimestamp) {
      if (hasFailed(shoot)) return resume(project, step, shoot);
      await log(`The ${subject} is already being deleted.`);
      return writtenAs(shoot);
    }

    // Another tool may have taken the confirmation off since the step before.
    await confirm(project, step, found);
    await log(`Deleting the ${subject}.`);
    try {
      const deleting = await client.delete(resources.Shoot, shoot.metadata, {
        signal,
      });
      return deleting && writtenAs(readLiveShoot(deleting));
    } catch (failure) {
      // After a conflict, as after an outage, the DELETE is sent again.
      if (failure instanceof KubernetesApiError && failure.code !== 409) {
        await withdrawConfirmation(project, step);
      }
      throw failure;
    }
  });
}

/** Only this request's own. A failure here must not hide why the deletion was refused. */
async function withdrawConfirmation(
  project: Project,
  step: StepContext,
): Promise<void> {
  try {
    await lookAgainOnConflict(async () => {
      const { shoot } = (await findShootOfStep(project, step)) ?? {};
      if (
        shoot?.metadata.annotations[confirmedForAnnotation] ===
          step.requestId &&
        !shoot.metadata.deletionTimestamp
      ) {
        await unconfirm(project, step, shoot);
      }
    });
  } catch (failure) {
    await step.log(
      `The deletion confirmation stays set. ${stringifyError(failure)}`,
    );
  }
}

/** Whether it had to. A confirmation that is there stays, with its author's name. */
async function confirm(
  project: Project,
  { requestId, signal, log }: StepContext,
  { object, shoot }: PlannedShoot,
): Promise<boolean> {
  const approval = await dualApprovalOf(project, object);
  if (approval?.isAwaited) {
    throw new ConflictError(`${approval.message}\nThen retry this request.`);
  }
  if (isDeletionConfirmed(shoot)) return false;

  const { client, resources, namespace } = project;
  const { name, resourceVersion } = shoot.metadata;
  const annotations = {
    [confirmationAnnotation]: 'true',
    [confirmedForAnnotation]: requestId,
  };
  await log(`Confirming the deletion of the Shoot ${namespace}/${name}.`);
  await client.patch(
    resources.Shoot,
    name,
    { metadata: { resourceVersion, annotations } },
    { signal },
  );
  return true;
}
