import type { JsonValue } from '@backstage/types';
import { z } from 'zod';

/** @public */
export const addressSchema = z.array(
  z.union([z.string(), z.object({ name: z.string() })]),
);

/**
 * A place in a spec. Unlike a path, it finds an item of a list by its name, so
 * it still holds when other items come and go.
 *
 * @public
 */
export type Address = z.infer<typeof addressSchema>;

/** @public */
export const differenceSchema = z.object({
  address: addressSchema,
  /** For people: `spec.provider.workers[0].maximum`. */
  path: z.string(),
  before: z.custom<JsonValue>().optional(),
  after: z.custom<JsonValue>().optional(),
});

/** @public */
export type Difference = z.infer<typeof differenceSchema>;
