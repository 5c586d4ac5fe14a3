import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { type Difference, valueAt } from '@slipway/plugin-cluster-common';
import { get, isEqual } from 'lodash';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import { lookAgainOnConflict } from '../../shared/lookAgain';
import { canSet, differencesIn, isWithin, withChanges } from '../addresses';
import { differencesBeyondDefaults } from '../drift/beyondDefaults';
import { edit } from '../plan/update/edit';
import { getShootOfStep } from '../plannedShoot';
import type { Project } from '../Project';
import { readLiveShoot } from '../status/liveShoot';
import { resume } from './ask';
import { filledIn, type Written, writtenAs } from './written';

export function change(project: Project, step: StepContext): Promise<Written> {
  return lookAgainOnConflict(() => changeOnce(project, step));
}

async function changeOnce(
  project: Project,
  step: StepContext,
): Promise<Written> {
  const { client, resources, namespace } = project;
  const { plan, signal, log } = step;
  const { name } = plan.intent;
  const { object, shoot } = await getShootOfStep(project, step);
  const changes = differencesIn(plan.changes);
  const due = stillToMake(object, changes);

  if (due.length === 0) {
    if (startsWork(object, changes)) return resume(project, step, shoot);
    await log(`The Shoot ${namespace}/${name} is already as planned.`);
    return { ...writtenAs(shoot), startsNothing: true };
  }

  const edited = edit(object, due);
  await log(
    `Changing ${listOf(due.map(({ path }) => path))} in the Shoot ${namespace}/${name}.`,
  );
  const stored = await client.replace(resources.Shoot, name, edited, {
    signal,
  });
  const written = writtenAs(readLiveShoot(stored));
  return {
    ...written,
    filledIn: filledIn(edited, stored),
    startsNothing: written.generation === shoot.metadata.generation,
  };
}

/** Refuses if an address holds neither the plan's `before` nor its `after`. */
function stillToMake(object: JsonObject, changes: Difference[]): Difference[] {
  const isDue = ({ address, path, before }: Difference): boolean => {
    const value = valueAt(object, address);
    const isUnchanged =
      path === 'spec.hibernation.enabled'
        ? !value === !before
        : isEqual(value, before);
    return isUnchanged && canSet(object, address);
  };
  const others = changes.filter(each => !isDue(each));
  const unmet = differencesBeyondDefaults(withChanges(object, others), object);
  const overtaken = others.filter(({ address }) =>
    unmet.some(
      each =>
        isWithin(each.address, address) || isWithin(address, each.address),
    ),
  );
  if (overtaken.length > 0) {
    throw new ConflictError(
      `Someone has changed ${listOf(overtaken.map(({ path }) => path))} since the plan was made. Nothing was changed. Request the change again, from today's values.`,
    );
  }
  return changes.filter(isDue);
}

/** Gardener acts at once on a change of the spec, unless that is confined to the maintenance window. */
function startsWork(object: JsonObject, changes: Difference[]): boolean {
  const isConfined =
    get(object, 'spec.maintenance.confineSpecUpdateRollout') === true;
  return changes.some(({ address, path }) =>
    isConfined ? path === 'spec.hibernation.enabled' : address[0] === 'spec',
  );
}
