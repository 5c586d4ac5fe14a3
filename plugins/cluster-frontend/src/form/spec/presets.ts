import type { JsonObject } from '@backstage/types';
import {
  type Environment,
  environmentSchema,
  jsonObjectSchema,
} from '@slipway/plugin-cluster-common';
import merge from 'lodash/merge';
import { z } from 'zod';

/** A template's starting values. Each is part of a spec, and the later ones win. */
export const presetsSchema = z.strictObject({
  spec: jsonObjectSchema.optional(),
  environments: z.partialRecord(environmentSchema, jsonObjectSchema).optional(),
  targets: z.record(z.string(), jsonObjectSchema).optional(),
});

export type Presets = z.infer<typeof presetsSchema>;

export function presetFor(
  { spec, environments, targets }: Presets,
  choice: { target: string; environment: Environment },
): JsonObject {
  return merge(
    {},
    spec,
    environments?.[choice.environment],
    targets?.[choice.target],
  );
}
