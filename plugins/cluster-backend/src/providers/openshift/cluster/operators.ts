import { sortBy, truncate } from 'lodash';
import { z } from 'zod';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';

const textSchema = z
  .string()
  .transform(text => truncate(text, { length: 400 }));

const conditionsSchema = z
  .array(
    z.object({
      type: z.string(),
      status: z.string(),
      message: textSchema.optional(),
    }),
  )
  .nullish()
  .transform(conditions => conditions ?? []);

const versionSchema = z
  .object({
    status: z
      .object({
        conditions: conditionsSchema,
        history: z
          .array(z.object({ state: z.string(), version: textSchema }))
          .nullish(),
      })
      .optional(),
  })
  .transform(({ status }) => ({
    conditions: status?.conditions ?? [],
    // The newest comes first, and is only a goal until it has completed.
    running: status?.history?.find(({ state }) => state === 'Completed')
      ?.version,
  }));

const operatorSchema = z
  .object({
    metadata: z.object({ name: textSchema }),
    status: z.object({ conditions: conditionsSchema }).optional(),
  })
  .transform(({ metadata, status }) => ({
    name: metadata.name,
    conditions: status?.conditions ?? [],
  }));

export interface Operators {
  version: z.infer<typeof versionSchema>;
  operators: z.infer<typeof operatorSchema>[];
}

export async function readOperators(api: UntrustedApi): Promise<Operators> {
  const group = '/apis/config.openshift.io/v1';
  const [version, operators] = await Promise.all([
    api.get(`${group}/clusterversions/version`, versionSchema),
    api.list(`${group}/clusteroperators`, operatorSchema),
  ]);
  return { version, operators: sortBy(operators, 'name') };
}
