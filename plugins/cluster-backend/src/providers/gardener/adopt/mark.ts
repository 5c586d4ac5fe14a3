import {
  gardenerSteps,
  removeDeletionConfirmation,
} from '@slipway/plugin-cluster-common/internal';
import type { Connection, Convergence, StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { confirmationAnnotation } from '../confirmation';
import { getShootOfStep } from '../plannedShoot';
import type { Project } from '../Project';
import { markAnnotation } from '../shoot';

export async function mark(
  project: Project,
  step: StepContext,
): Promise<{ mark: string }> {
  const { client, resources, namespace } = project;
  const { plan, clusterId, log, record } = step;

  await lookAgainOnConflict(async () => {
    const { shoot } = await getShootOfStep(project, step);
    const { name, uid, resourceVersion, annotations } = shoot.metadata;
    const unconfirms =
      plan.intent.action === removeDeletionConfirmation &&
      confirmationAnnotation in annotations;

    if (annotations[markAnnotation] === clusterId && !unconfirms) {
      await log(`The Shoot ${namespace}/${name} already has the mark.`);
    } else {
      await log(
        `Marking the Shoot ${namespace}/${name}${unconfirms ? ', and taking off its deletion confirmation' : ''}.`,
      );
      // Without the signal: an answer that is cut off would keep the Shoot out of the ledger.
      await client.patch(resources.Shoot, name, {
        metadata: {
          resourceVersion,
          annotations: {
            [markAnnotation]: clusterId,
            ...(unconfirms && { [confirmationAnnotation]: null }),
          },
        },
      });
    }
    await record({ kind: 'Shoot', id: uid });
  });
  return { mark: clusterId };
}

/** The cluster's health plays no part: an ailing one can be adopted too. */
export function judgeAdoption({
  plan,
  results,
  observation,
}: Parameters<Connection['judge']>[0]): Convergence {
  if (observation.externalId !== plan.externalId) {
    const message = 'The Shoot was deleted, and another took its name.';
    return { state: 'failed', message };
  }
  const written = results[gardenerSteps.mark.id]?.mark;
  return written && observation.mark === written
    ? { state: 'succeeded' }
    : { state: 'waiting' };
}
