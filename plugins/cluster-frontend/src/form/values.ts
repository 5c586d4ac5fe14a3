import type { JsonObject } from '@backstage/types';
import {
  type Intent,
  type Operation,
  environmentSchema,
  jsonObjectSchema,
} from '@slipway/plugin-cluster-common';
import isEmpty from 'lodash/isEmpty';
import { z } from 'zod';

const textSchema = z.string().min(1).optional().catch(undefined);

// A link can put anything into a form, so a value of the wrong type reads as absent.
const valuesSchema = z.object({
  target: textSchema,
  name: textSchema,
  owner: textSchema,
  environment: environmentSchema.optional().catch(undefined),
  expiresAt: z.iso.datetime({ offset: true }).optional().catch(undefined),
  // The scaffolder starts a required object off as `{}`.
  spec: jsonObjectSchema
    .refine(spec => !isEmpty(spec))
    .optional()
    .catch(undefined),
});

/** The parameters of a form that make up its intent. */
export type FormValues = z.infer<typeof valuesSchema>;

export function readValues(formData: JsonObject | undefined): FormValues {
  return valuesSchema.parse(formData ?? {});
}

/** Absent until the form holds enough to plan with. */
export function intentOf(
  operation: Operation,
  values: FormValues,
): Intent | undefined {
  const { target, name, spec } = values;
  return target && name && spec
    ? { ...values, operation, target, name }
    : undefined;
}
