import type { JsonObject } from '@backstage/types';
import { isEqual } from 'lodash';
import { z } from 'zod';
import { type Project, unlessForbidden } from '../../Project';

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
  const { client, resources, namespace } = project;
  const secretOf = (reference: unknown): string[] | undefined => {
    const { data } = referenceSchema.safeParse(reference);
    return data?.kind === 'Secret'
      ? [data.namespace || namespace, data.name]
      : undefined;
  };
  const [binding, listed] = await Promise.all([
    unlessForbidden(client.get(resources.SecretBinding, secretBindingName)),
    project.bindings('CredentialsBinding'),
  ]);
  const secret = secretOf(binding?.secretRef);
  if (!secret || !listed) return undefined;

  // The list is empty, too, where the server does not know the kind.
  const candidates: JsonObject[] =
    listed.length > 0 ? await client.list(resources.CredentialsBinding) : [];
  const names = candidates
    .filter(({ credentialsRef }) => isEqual(secretOf(credentialsRef), secret))
    .map(({ metadata }) => metadataSchema.parse(metadata).name)
    .sort();
  return { secret: secret.join('/'), names };
}
