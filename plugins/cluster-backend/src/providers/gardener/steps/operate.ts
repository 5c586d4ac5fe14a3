import { ConflictError } from '@backstage/errors';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import type { StepContext } from '../../provider';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { differencesIn } from '../addresses';
import { isDeletionConfirmed } from '../confirmation';
import { actionsFor } from '../plan/operations';
import { getShootOfStep } from '../plannedShoot';
import type { Project } from '../Project';
import { toObservation } from '../status/observe';
import { revisionOf } from '../status/revision';
import { ask, resume, wasAskedBy } from './ask';
import { change } from './change';
import { unconfirm } from './unconfirm';
import { type Written, writtenAs } from './written';

export function operate(project: Project, step: StepContext): Promise<Written> {
  const { intent, changes } = step.plan;
  if (differencesIn(changes).length > 0) return change(project, step);

  return lookAgainOnConflict(async () => {
    const { object, shoot } = await getShootOfStep(project, step);
    if (intent.action === removeDeletionConfirmation) {
      if (isDeletionConfirmed(shoot)) await unconfirm(project, step, shoot);
      else await step.log('The deletion confirmation is already off.');
      return writtenAs(shoot);
    }

    const { asked, maintenanceFailure, outcome } = revisionOf(shoot);
    const mustMaintainAgain =
      intent.action === 'maintain' &&
      maintenanceFailure &&
      !asked &&
      outcome === 'succeeded';
    if (wasAskedBy(step, shoot) && !mustMaintainAgain)
      return resume(project, step, shoot);

    const action = actionsFor(toObservation(object)).find(
      ({ id }) => id === intent.action,
    );
    if (!action?.allowed) {
      throw new ConflictError(
        `Gardener was not asked for "${intent.action}". ${action?.reason ?? 'There is no such operation.'}`,
      );
    }
    return ask(project, step, shoot, action.id);
  });
}
