import { z } from 'zod';
import { findingSchema } from './finding';
import { jsonObjectSchema } from './json';

/** @public */
export const maxImportBytes = 1024 * 1024;

/** @public */
export const importResultSchema = z.object({
  items: z.array(
    z.object({
      provider: z.string(),
      name: z.string(),
      spec: jsonObjectSchema,
    }),
  ),
  /** Lists everything that was left out of the items. */
  findings: z.array(findingSchema),
});

/** @public */
export type ImportResult = z.infer<typeof importResultSchema>;
