import type { JsonObject } from '@backstage/types';
import type { Intent, Plan } from '@slipway/plugin-cluster-common';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  Connection,
  Observation,
  PlanInput,
  ProviderPlan,
  StepContext,
  StepResults,
} from '../../provider';
import { memoryRecords, type TestContext } from './memoryRecords';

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
  stateFile?: string,
): Promise<Plan & Pick<ProviderPlan, 'spec' | 'references' | 'skippedSteps'>> {
  const intent = { ...wish, target: 'test' };
  const { pinned, ...plan } = await connection.plan({
    intent,
    cluster,
    stateFile,
  });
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
    policy: {
      outcome: 'review',
      environment: 'development',
      rules: [],
      neverAutomatic: [],
      version: '',
    },
    ...plan,
    intent: { ...intent, ...pinned },
  };
}

/** For a run that needs no records but its own. */
export function stepContext(plan: Plan) {
  return memoryRecords().begin(plan);
}

type RunContext = StepContext & Partial<Pick<TestContext, 'whileWaiting'>>;

/**
 * Lets the world move on while a step waits, and confirms whatever the step asks
 * a person to. Resolves to the observation that let it start.
 */
async function untilReady(
  connection: Connection,
  stepId: string,
  results: StepResults,
  { plan, whileWaiting }: RunContext,
  earlier?: { observation?: Observation },
) {
  let isConfirmed = false;
  for (let looks = 1; connection.ready; looks++) {
    const input = { stepId, plan, results, isConfirmed };
    const observation = (await listClusters(connection)).find(
      ({ name }) => name === plan.intent.name,
    );
    const readiness = connection.ready({ ...input, observation });
    if (readiness.state === 'ready') return observation;
    // The core may still hold the observation from before the last step.
    if (
      earlier &&
      connection.ready({ ...input, ...earlier }).state === 'ready'
    ) {
      throw new Error(`${stepId} would start on an outdated observation`);
    }
    if (looks === 100) {
      throw new Error(`${stepId} still waits: ${readiness.message}`);
    }
    await whileWaiting?.();
    isConfirmed ||= readiness.confirmation !== undefined;
    await sleep(looks);
  }
  return undefined;
}

/** As the core does: only the steps that the plan needs, each once it is ready. */
export async function runSteps(
  connection: Connection,
  ids: string[],
  context: RunContext,
) {
  const { skippedSteps }: Plan & Pick<ProviderPlan, 'skippedSteps'> =
    context.plan;
  const results: StepResults = {};
  let earlier: { observation?: Observation } | undefined;
  for (const id of ids.filter(each => !skippedSteps?.includes(each))) {
    earlier = {
      observation: await untilReady(connection, id, results, context, earlier),
    };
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

/** Resolves to the clusters that are left. */
export async function untilGone(connection: Connection, name: string) {
  for await (const event of connection.observe(new AbortController().signal)) {
    const left = event.type !== 'seen' && (await listClusters(connection));
    if (left && left.every(cluster => cluster.name !== name)) return left;
  }
  throw new Error('The observation ended');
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
  isOutput?: (line: string) => boolean,
) {
  const cancelled = new Error('cancelled');
  for (let fatal = 1; ; fatal++) {
    const before = await snapshot();
    let logs = 0;
    let atCancel: unknown;
    const log = async (line: string) => {
      if (isOutput?.(line) || ++logs < fatal) return;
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
