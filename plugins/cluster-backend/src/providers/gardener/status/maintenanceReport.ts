import { sortBy } from 'lodash';
import { z } from 'zod';

export const updateSchema = z.object({
  /** None for the control plane. */
  pool: z.string().optional(),
  isImage: z.boolean(),
  from: z.string(),
  to: z.string(),
});

export type Update = z.infer<typeof updateSchema>;

const sentence =
  /(?:Control Plane|Worker pool "([^"]+)"): Updated (?:Kubernetes version|machine image "([^"]+)") from "([^"]+)" to "([^"]+)"/g;

/** Gardener tells of a maintenance's updates only in words, and in no fixed order. */
export function updatesIn(description = ''): Update[] {
  const updates = [...description.matchAll(sentence)].map(
    ([, pool, image, from, to]) => ({
      ...(pool && { pool }),
      isImage: image !== undefined,
      from,
      to,
    }),
  );
  return sortBy(updates, 'pool', 'isImage');
}
