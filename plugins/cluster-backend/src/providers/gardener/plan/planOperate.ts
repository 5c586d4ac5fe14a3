import type { JsonObject } from '@backstage/types';
import type { Change } from '@slipway/plugin-cluster-common';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import type { PlanInput, ProviderPlan } from '../../provider';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { differencesIn, withChanges } from '../addresses';
import { confirmationAnnotation } from '../confirmation';
import { planAround } from '../planAround';
import { findPlannedShoot, type PlannedShoot } from '../plannedShoot';
import type { Project } from '../Project';
import { operationAnnotation, type ShootSpec, workersOf } from '../shoot';
import { specOf, toObservation } from '../status/observe';
import { dryRunUpdate } from './dryRun';
import { actionsFor } from './operations';
import { planOfMissing } from './planOfMissing';
import { changesBetween } from './update/changesBetween';
import { describeChanges, rollOf } from './update/describeChanges';

export async function planOperate(
  project: Project,
  input: PlanInput,
): Promise<ProviderPlan> {
  const { name, action: id = '' } = input.intent;
  const found = await findPlannedShoot(project, input);
  if (!found) return planOfMissing(name);

  const plan = { ...(await planAround(project, found)), facts: [] };
  const actions = actionsFor(toObservation(found.object));
  const action = actions.find(each => each.id === id);
  if (!action) {
    const advice = suggest(
      id,
      actions.map(each => each.id),
    );
    const message = `There is no operation "${id}". ${advice}`;
    return { ...plan, findings: [error('action-unknown', 'action', message)] };
  }
  if (action.reason) {
    return {
      ...plan,
      findings: [error('action-refused', 'action', action.reason)],
    };
  }

  const changes = changesOf(found, action);
  const findings = await dryRunUpdate(project, name, stored =>
    withRequest(stored, id, changes),
  );
  const spec = withChanges(specOf(found.object), differencesIn(changes));
  return { ...plan, spec, changes, findings };
}

/** Hibernating and waking are changes of the spec; the rest are asked for with an annotation. */
function changesOf(
  { object, shoot }: PlannedShoot,
  { id, description }: { id: string; description: string },
): Change[] {
  if (id !== 'hibernate' && id !== 'wake') {
    const { consequence, disruption } = effectOf(id, shoot.spec);
    return [
      {
        path: 'action',
        after: id,
        description: description + consequence,
        disruption,
      },
    ];
  }
  const live = specOf(object);
  const changed = withChanges(live, [
    { address: ['spec', 'hibernation', 'enabled'], after: id === 'hibernate' },
  ]);
  return describeChanges(live, changed, changesBetween(live, changed, object));
}

function effectOf(
  id: string,
  spec: ShootSpec,
): { consequence: string; disruption: Change['disruption'] } {
  const roll = rollOf(workersOf(spec));
  if (id === 'rotate-credentials-complete') {
    return { consequence: '', disruption: 'destructive' };
  }
  if (roll && id === 'rotate-credentials-start') {
    return { consequence: ` This ${roll}.`, disruption: 'rolling' };
  }
  if (roll && id === 'maintain') {
    return {
      consequence: ` A new image or minor version ${roll}.`,
      disruption: 'rolling',
    };
  }
  return { consequence: '', disruption: 'none' };
}

function withRequest(
  stored: JsonObject,
  id: string,
  changes: Change[],
): JsonObject {
  const differences = differencesIn(changes);
  if (differences.length > 0) return withChanges(stored, differences);
  const annotations = ['metadata', 'annotations'];
  return withChanges(stored, [
    id === removeDeletionConfirmation
      ? { address: [...annotations, confirmationAnnotation] }
      : { address: [...annotations, operationAnnotation], after: id },
  ]);
}
