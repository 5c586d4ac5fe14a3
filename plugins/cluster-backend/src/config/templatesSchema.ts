import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { operationSchema } from '@slipway/plugin-cluster-common';
import { attempt, isError } from 'lodash';
import { z } from 'zod';

const templateRefSchema = z.string().transform((text, context) => {
  const ref = attempt(() =>
    parseEntityRef(text.trim(), { defaultKind: 'template' }),
  );
  if (isError(ref) || ref.kind.toLowerCase() !== 'template') {
    context.addIssue('Expected a template, such as template:default/register');
    return z.NEVER;
  }
  return stringifyEntityRef(ref);
});

export const templatesSchema = z
  .strictObject({
    /** The catalog module reads it, and checks the names. */
    replaced: z.array(z.string()).default([]),
    onSuccess: z.partialRecord(operationSchema, templateRefSchema).default({}),
  })
  .prefault({});

export type Templates = z.output<typeof templatesSchema>;
