import { NotAllowedError } from '@backstage/errors';
import type { StepContext } from '../../provider';
import { missingRights, rightsToCreate } from '../check';
import type { Project } from '../Project';

export async function verify(
  project: Project,
  { signal, log }: StepContext,
): Promise<void> {
  const missing = await missingRights(project, rightsToCreate, signal);
  if (missing.length > 0) {
    throw new NotAllowedError(
      `The target's service account may not ${missing.join(' or ')} in ${project.namespace}. Give it the project role "admin", then retry.`,
    );
  }
  await log(
    `The credentials work, and may create Shoots in ${project.namespace}.`,
  );
}
