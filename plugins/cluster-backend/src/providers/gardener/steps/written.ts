import type { JsonObject } from '@backstage/types';
import {
  type Difference,
  differenceSchema,
  differencesBetween,
} from '@slipway/plugin-cluster-common';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import type { StepResults } from '../../provider';
import type { LiveShoot } from '../status/liveShoot';
import { specOf } from '../status/observe';

export const writtenSchema = z.object({
  uid: z.string(),
  createdAt: z.string(),
  generation: z.number(),
  /** What the server's defaulting and admission made of the write. */
  filledIn: z
    .array(differenceSchema.pick({ address: true, after: true }))
    .optional(),
  /** Gardener has nothing to do for this write, or not before the maintenance window. */
  startsNothing: z.boolean().optional(),
  /** Of a write that asked for an operation. */
  stamp: z.string().optional(),
  /** When the operation before that one ended. */
  earlierEnd: z.string().optional(),
});

/** What a step that writes the Shoot returns. */
export type Written = z.infer<typeof writtenSchema>;

export function findWritten(results: StepResults): Written | undefined {
  const { apply, change, operate } = gardenerSteps;
  const result = results[apply.id] ?? results[change.id] ?? results[operate.id];
  return result && writtenSchema.parse(result);
}

export function writtenAs({ metadata }: LiveShoot): Written {
  const { uid, creationTimestamp, generation } = metadata;
  return { uid, createdAt: creationTimestamp, generation };
}

export function filledIn(sent: JsonObject, stored: JsonObject): Difference[] {
  return differencesBetween(specOf(sent), specOf(stored));
}
