import type { JsonObject } from '@backstage/types';
import { z } from 'zod';

/**
 * A provider's own document. Only its outline is checked here, since the
 * provider has the schema for the rest.
 *
 * @public
 */
export const jsonObjectSchema: z.ZodType<JsonObject> = z
  .custom<JsonObject>(
    value =>
      typeof value === 'object' && value !== null && !Array.isArray(value),
    'Expected an object',
  )
  .meta({ type: 'object' });
