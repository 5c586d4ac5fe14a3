import { z } from 'zod';
import {
  deliverySchema,
  type GitRepository,
  type Snapshot,
} from '../../connectors/git';
import type { ClusterSecrets, Made } from '../records';
import { initPathOf } from './model/keys';

/** Its id is the external id under which the cluster was discovered. */
export const adoptionKind = 'mcp-adoption';

const paramsKind = 'mcp-params';

const attemptKind = 'mcp-push';

/** Says that a request's commit may be on its way. */
export function attemptEntry(requestId: string): Made {
  return { kind: attemptKind, id: requestId };
}

/** Says that the ten keys of that folder are this cluster's. */
export function paramsEntry(name: string): Made {
  return { kind: paramsKind, id: initPathOf(name) };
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

/** The ten keys are a cluster's after an adoption, or once the base branch holds a commit of its own. Until then they are whoever's wrote them. */
export async function ownsKeysAt(
  git: GitRepository,
  head: Snapshot,
  { made, push }: { made: Made[]; push?: Push },
): Promise<boolean> {
  if (made.some(({ kind }) => kind === paramsKind)) return true;
  for (const { id } of made.filter(({ kind }) => kind === attemptKind)) {
    const hasLanded =
      push?.requestId === id
        ? await git.holds(push, head)
        : await git.hasCommitOf(id, head);
    if (hasLanded) return true;
  }
  return false;
}
