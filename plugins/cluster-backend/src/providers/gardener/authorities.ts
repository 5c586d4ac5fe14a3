import { z } from 'zod';
import type { Project } from './Project';

const suffix = '.ca-cluster';

const bundleSchema = z.object({
  metadata: z.object({ name: z.string().endsWith(suffix) }),
  data: z.object({ 'ca.crt': z.string() }),
});

/** Gardener copies each Shoot's CA bundle to a ConfigMap in its project. */
export async function authoritiesOf({
  client,
  resources,
}: Project): Promise<Map<string, string>> {
  const authorities = new Map<string, string>();
  for await (const { items } of client.pages(
    resources.ConfigMap,
    object => bundleSchema.safeParse(object).data,
  )) {
    for (const { metadata, data } of items.filter(item => item !== undefined)) {
      authorities.set(metadata.name.slice(0, -suffix.length), data['ca.crt']);
    }
  }
  return authorities;
}
