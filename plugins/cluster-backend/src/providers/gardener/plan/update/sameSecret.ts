import { isEqual } from 'lodash';
import { z } from 'zod';
import type { Project } from '../../Project';

/** What can stand in for a SecretBinding. */
export interface Successors {
  /** Reads `namespace/name`. */
  secret: string;
  /** Of the CredentialsBindings for that Secret. */
  names: string[];
}

const referenceSchema = z.object({
  kind: z.string().default('Secret'),
  name: z.string(),
  namespace: z.string().optional(),
});

const metadataSchema = z.object({ name: z.string() });

/** Unknown if the bindings may not be read, or the SecretBinding is gone. */
export async function findSuccessors(
  project: Project,
  secretBindingName: string,
): Promise<Successors | undefined> {
  const secretOf = (reference: unknown): string[] | undefined => {
    const { data } = referenceSchema.safeParse(reference);
    return data?.kind === 'Secret'
      ? [data.namespace || project.namespace, data.name]
      : undefined;
  };
  const [binding, candidates] = await Promise.all([
    project.secretBinding(secretBindingName),
    project.bindingObjects('CredentialsBinding'),
  ]);
  const secret = secretOf(binding?.secretRef);
  if (!secret || !candidates) return undefined;

  const names = candidates
    .filter(({ credentialsRef }) => isEqual(secretOf(credentialsRef), secret))
    .map(({ metadata }) => metadataSchema.parse(metadata).name)
    .sort();
  return { secret: secret.join('/'), names };
}
