import { z } from 'zod';
import { deliverySchema } from '../../connectors/git';
import type { ClusterSecrets, Made } from '../records';
import { initPathOf } from './model/keys';

/** Its id is the external id under which the cluster was discovered. */
export const adoptionKind = 'mcp-adoption';

const paramsKind = 'mcp-params';

/** Says that the ten keys of that folder are this cluster's. */
export function paramsEntry(name: string): Made {
  return { kind: paramsKind, id: initPathOf(name) };
}

export function ownsParams(made: Made[]): boolean {
  return made.some(({ kind }) => kind === paramsKind);
}

export const pushSecret = 'mcp-last-push';

const pushSchema = deliverySchema.extend({
  operation: z.string(),
});

/** A cluster's newest commit, which may still await its review. */
export type Push = z.infer<typeof pushSchema>;

export async function lastPushOf(
  secrets: Pick<ClusterSecrets, 'get'>,
): Promise<Push | undefined> {
  const stored = await secrets.get(pushSecret);
  return stored ? pushSchema.parse(JSON.parse(stored)) : undefined;
}
