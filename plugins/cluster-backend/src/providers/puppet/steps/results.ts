import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import type { StepResults } from '../../provider';

const namesSchema = z.array(z.string()).default([]);

const pushedSchema = z
  .object({ commit: z.string(), review: z.string() })
  .partial();

/** Empty if the base branch needed no change. */
export type Pushed = z.infer<typeof pushedSchema>;

const expectedSchema = z.object({
  /** The hosts that are to become Nodes. */
  joining: namesSchema,
  /** The hosts on which Kubernetes is to stop. */
  leaving: namesSchema,
  upgrade: z
    .object({
      version: z.string(),
      servers: namesSchema,
      /** The hosts that run a kubelet, servers included. */
      kubelets: namesSchema,
    })
    .optional(),
});

/** What Puppet will do once a request's first commit has landed. */
export type Expected = z.infer<typeof expectedSchema>;

export function expectedOf(results: StepResults): Expected {
  const { commit, retire } = puppetSteps;
  return expectedSchema.parse(results[commit.id] ?? results[retire.id] ?? {});
}

const drainedSchema = z.object({
  /** The leaving hosts whose Nodes were ready before the commit. */
  wereReady: namesSchema,
});

export type Drained = z.infer<typeof drainedSchema>;

export function drainedOf(results: StepResults): Drained {
  return drainedSchema.parse(results[puppetSteps.drain.id] ?? {});
}

/** The request's newest commit, if the base branch is not known to hold it. */
export function pendingPush(
  results: StepResults,
  landed: string | undefined,
): Pushed | undefined {
  const newest = Object.values(puppetSteps)
    .map(({ id }) => pushedSchema.parse(results[id] ?? {}))
    .findLast(({ commit }) => commit);
  return newest?.commit === landed ? undefined : newest;
}
