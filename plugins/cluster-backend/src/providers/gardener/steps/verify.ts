import { NotAllowedError } from '@backstage/errors';
import type { StepContext } from '../../provider';
import { missingRights, rightsFor } from '../check';
import type { Project } from '../Project';

export async function verify(
  project: Project,
  { plan, signal, log }: StepContext,
): Promise<void> {
  const rights = rightsFor[plan.intent.operation];
  const missing = await missingRights(project, rights, signal);
  if (missing.length > 0) {
    throw new NotAllowedError(
      `The target's service account may not ${missing.join(' or ')} in ${project.namespace}. Give it the project role "admin", then retry.`,
    );
  }
  await log(
    `The credentials work, and hold the rights that this request needs in ${project.namespace}.`,
  );
}
