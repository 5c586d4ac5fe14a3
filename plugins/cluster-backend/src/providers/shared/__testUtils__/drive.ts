import type { JsonObject } from '@backstage/types';
import type { Intent, Plan } from '@slipway/plugin-cluster-common';
import { randomUUID } from 'node:crypto';
import type {
  Connection,
  Observation,
  PlanInput,
  ProviderPlan,
  StepContext,
  StepResults,
} from '../../provider';

export function planOf(connection: Connection, name: string, spec: object) {
  return planIntent(connection, {
    operation: 'create',
    name,
    spec: spec as JsonObject,
  });
}

/** Stands in for the core, which adds the rest of a plan. */
export async function planIntent(
  connection: Connection,
  wish: Omit<Intent, 'target'>,
  cluster?: PlanInput['cluster'],
): Promise<Plan & Pick<ProviderPlan, 'spec' | 'references'>> {
  const intent = { ...wish, target: 'test' };
  const { pinned, ...plan } = await connection.plan({ intent, cluster });
  return {
    digest: '',
    provider: '',
    place: connection.place,
    environment: 'development',
    disruption: 'none',
    steps: [],
    reviews: [],
    cost: { known: false, reason: '' },
    budgets: [],
    policy: { outcome: 'review', rules: [], neverAutomatic: [], version: '' },
    ...plan,
    intent: { ...intent, ...pinned },
  };
}

export function stepContext(plan: Plan) {
  const lines: string[] = [];
  const ledger = new Set<string>();
  const secrets = new Map<string, string>();
  const context: StepContext = {
    clusterId: randomUUID(),
    requestId: randomUUID(),
    plan,
    signal: new AbortController().signal,
    log: async line => void lines.push(line),
    record: async ({ kind, id }) => void ledger.add(`${kind}/${id}`),
    secrets: {
      get: async name => secrets.get(name),
      set: async (name, value) => void secrets.set(name, value),
      async ensure(name, generate) {
        secrets.set(name, secrets.get(name) ?? (await generate()));
        return secrets.get(name)!;
      },
    },
  };
  return { ...context, lines, ledger };
}

export async function runSteps(
  connection: Connection,
  ids: string[],
  context: StepContext,
) {
  const results: StepResults = {};
  for (const id of ids) {
    results[id] = (await connection.steps[id](context)) ?? undefined;
  }
  return results;
}

export async function listClusters(connection: Connection) {
  const seen: Observation[] = [];
  for await (const event of connection.observe(new AbortController().signal)) {
    if (event.type === 'listed') break;
    if (event.type === 'seen') seen.push(...event.observations);
  }
  return seen;
}

export async function converge(
  connection: Connection,
  plan: Plan,
  results: StepResults,
) {
  for await (const event of connection.observe(new AbortController().signal)) {
    for (const observation of event.type === 'seen' ? event.observations : []) {
      if (observation.name !== plan.intent.name) continue;
      const verdict = connection.judge({ plan, results, observation });
      if (verdict.state !== 'waiting') return { verdict, observation };
    }
  }
  throw new Error('The observation ended');
}

/**
 * Runs with the first `log` throwing, then the second, and so on until a run
 * gets through. Nothing may be written once a log has thrown.
 */
export async function cancelAtEachLog(
  context: StepContext,
  run: (context: StepContext) => Promise<unknown>,
  snapshot: () => Promise<unknown>,
) {
  const cancelled = new Error('cancelled');
  for (let fatal = 1; ; fatal++) {
    const before = await snapshot();
    let logs = 0;
    let atCancel: unknown;
    const log = async () => {
      if (++logs < fatal) return;
      atCancel ??= await snapshot();
      throw cancelled;
    };
    try {
      await run({ ...context, log });
      expect(atCancel).toBeUndefined();
      // The last write came after its log, so the run before this one did not make it.
      expect(await snapshot()).not.toEqual(before);
      return;
    } catch (failure) {
      if (failure !== cancelled) throw failure;
      expect(await snapshot()).toEqual(atCancel);
    }
  }
}
