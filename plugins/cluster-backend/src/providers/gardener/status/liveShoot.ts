import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import { parseLeniently } from '../../shared/parseLeniently';
import { shootSchema } from '../shoot';

const text = z.string().optional();
const texts = z.array(z.string()).default([]);
const rotation = z.object({ phase: text }).optional();

const liveShootSchema = z.object({
  metadata: z
    .object({
      name: z.string().default(''),
      uid: z.string().default(''),
      resourceVersion: text,
      generation: z.number().default(0),
      creationTimestamp: z.string().default(''),
      deletionTimestamp: text,
      annotations: z.record(z.string(), z.string()).default({}),
    })
    .prefault({}),
  spec: shootSchema.shape.spec,
  status: z
    .object({
      observedGeneration: z.number().default(0),
      hibernated: z.boolean().default(false),
      lastOperation: z
        .object({
          type: text,
          state: text,
          progress: z.number().min(0).max(100).optional(),
          description: text,
          lastUpdateTime: text,
        })
        .optional(),
      lastErrors: z
        .array(z.object({ description: text, codes: texts }))
        .default([]),
      conditions: z
        .array(
          z.object({ type: text, status: text, message: text, codes: texts }),
        )
        .default([]),
      constraints: z
        .array(z.object({ type: text, status: text, message: text }))
        .default([]),
      lastMaintenance: z
        .object({
          description: text,
          state: text,
          failureReason: text,
          triggeredTime: text,
        })
        .optional(),
      credentials: z
        .object({
          rotation: z
            .object({
              certificateAuthorities: rotation,
              serviceAccountKey: rotation,
              etcdEncryptionKey: rotation,
            })
            .optional(),
        })
        .optional(),
      advertisedAddresses: z
        .array(z.object({ name: text, url: text }))
        .default([]),
    })
    .prefault({}),
});

export type LiveShoot = z.infer<typeof liveShootSchema>;

/** Never throws: what is malformed reads as absent. */
export function readLiveShoot(object: JsonObject): LiveShoot {
  // Nearly every Shoot is well formed, and the lenient way copies all of it first.
  return (
    liveShootSchema.safeParse(object).data ??
    parseLeniently(liveShootSchema, object).value
  );
}

/** Just after a write, the status still tells of the operation before it. */
export function isStatusCurrent({ metadata, status }: LiveShoot): boolean {
  return status.observedGeneration >= metadata.generation;
}

export function hasFailed(shoot: LiveShoot): boolean {
  return (
    shoot.status.lastOperation?.state === 'Failed' && isStatusCurrent(shoot)
  );
}
