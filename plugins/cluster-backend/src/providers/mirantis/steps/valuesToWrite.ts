import { ConflictError } from '@backstage/errors';
import { difference, pick } from 'lodash';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import type { Folder } from '../model/Folder';
import { allKeys, pathOf, specKeys } from '../model/keys';
import type { Values } from '../model/values';
import { type Settings, staleKeys } from '../settings';
import { plannedSpec } from './guards';

/** All ten for a create. A change writes those that its plan lists, and refuses if the model has moved on. */
export async function valuesToWrite(
  step: StepContext,
  folder: Folder,
  settings: Settings,
): Promise<Values> {
  const { plan, secrets } = step;
  if (plan.intent.operation === 'create') {
    const password = await settings.password.write(secrets);
    return settings.valuesFor(plannedSpec(step)._param, password);
  }

  const changes = new Map(plan.changes.map(each => [each.path, each]));
  const listed = allKeys.filter(key => changes.has(pathOf(key)));
  if (
    !folder.init.enablesProvider &&
    !plan.changes.some(({ disruption }) => disruption === 'destructive')
  ) {
    throw overtaken('Somebody has turned the cloud provider off');
  }
  const { ids } = folder;
  const moved = specKeys.filter(key => {
    const change = changes.get(pathOf(key));
    return change && ![change.before, change.after].includes(ids[key]);
  });
  const unlisted = difference(
    await staleKeys(folder, settings, secrets),
    listed,
  );
  if (moved.length > 0 || unlisted.length > 0) {
    throw overtaken(`Somebody has changed ${listOf([...moved, ...unlisted])}`);
  }
  const after = Object.fromEntries(
    specKeys.map(key => [key, changes.get(pathOf(key))?.after?.toString()]),
  );
  const password = await settings.password.write(secrets);
  return pick(settings.valuesFor(after, password), listed);
}

function overtaken(what: string): ConflictError {
  return new ConflictError(
    `${what} since the plan was made. Nothing was changed. Request the change again, from today's values.`,
  );
}
