import { z } from 'zod';
import type { StepResults } from '../../provider';
import type { Cluster } from '../objects';

const writtenSchema = z.object({
  uid: z.string(),
  createdAt: z.string(),
  generation: z.number(),
  mark: z.string().optional(),
  /** The ids of servers that have to be gone before the change is done. */
  replaced: z.array(z.string()).optional(),
});

/** The result of the step that wrote the Cluster. */
export type Written = z.infer<typeof writtenSchema>;

export function writtenAs({ metadata }: Cluster): Written {
  return {
    uid: metadata.uid,
    createdAt: metadata.creationTimestamp,
    generation: metadata.generation,
  };
}

export function findWritten(results: StepResults): Written | undefined {
  return Object.values(results)
    .map(result => writtenSchema.safeParse(result).data)
    .find(Boolean);
}
