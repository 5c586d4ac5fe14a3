import {
  environmentSchema,
  type NewRequest,
  operationSchema,
} from '@slipway/plugin-cluster-common';
import type { z as zod3 } from 'zod/v3';

/** The scaffolder takes zod 3. */
type Zod = typeof zod3;

export const intentInput = {
  operation: (z: Zod) =>
    z
      .enum(operationSchema.options as [string, ...string[]])
      .describe('What to do to the cluster'),
  target: (z: Zod) => z.string().describe('A key of cluster.targets'),
  name: (z: Zod) => z.string().describe("The cluster's name"),
  owner: (z: Zod) =>
    z
      .string()
      .nullish()
      .describe("The owning group; by default the user's only group"),
  environment: (z: Zod) =>
    z
      .enum(environmentSchema.options as [string, ...string[]])
      .nullish()
      .describe('By default development'),
  spec: (z: Zod) =>
    z
      .record(z.any())
      .nullish()
      .describe("The provider's own document, such as a Shoot"),
  patch: (z: Zod) =>
    z
      .record(z.any())
      .nullish()
      .describe(
        'For an update: a JSON merge patch in which named items merge by name',
      ),
  action: (z: Zod) =>
    z
      .string()
      .nullish()
      .describe(
        'For an operate: what the provider should do, such as reconcile',
      ),
  expiresAt: (z: Zod) =>
    z
      .string()
      .nullish()
      .describe(
        'The end date, in ISO 8601. Approving it approves the deletion',
      ),
};

/**
 * A form passes a field that was left empty as `null` or as no text. The
 * backend parses the rest, and answers with a finding for each wrong field.
 */
export function intentOf(input: object): NewRequest {
  return Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== null && value !== ''),
  ) as NewRequest;
}
