import type { Intent } from '@slipway/plugin-cluster-common';
import { puppetProvider } from '..';
import type { StepResults } from '../../provider';
import { stateFileSecret } from '../../records';
import { listClusters, planIntent } from '../../shared/__testUtils__/drive';
import { memoryRecords } from '../../shared/__testUtils__/memoryRecords';
import { allowedServers, type World } from './world';

type Wish = Partial<Omit<Intent, 'spec' | 'patch'>> & {
  spec?: object;
  patch?: object;
  stateFile?: string;
};

/** Stands in for the core, and lets a test take a request one step at a time. */
export function portalOf(world: World, push = 'direct') {
  const records = memoryRecords();
  const config = { ...world.config, git: { ...world.config.git, push } };
  const connect = () =>
    puppetProvider.connect(puppetProvider.configSchema.parse(config), {
      readOnly: false,
      allowedServers,
      records,
    });
  const connection = connect();
  const look = async (name = 'sample') =>
    (await listClusters(connection)).find(each => each.name === name);

  function plan({
    operation = 'update',
    name = 'sample',
    stateFile,
    ...more
  }: Wish) {
    const known = records.clusters.get(name);
    const intent = { operation, name, ...more } as Intent;
    return planIntent(connection, intent, known && { id: known.id }, stateFile);
  }

  async function begin(wish: Wish, replica = connection) {
    const approved = await plan(wish);
    expect(approved.findings.filter(each => each.severity === 'error')).toEqual(
      [],
    );
    return start(approved, wish.stateFile, replica);
  }

  async function start(
    approved: Awaited<ReturnType<typeof plan>>,
    stateFile?: string,
    replica = connection,
  ) {
    const context = records.begin(approved);
    const { cluster } = context;
    const { operation, name } = approved.intent;
    if (stateFile) await context.secrets.set(stateFileSecret, stateFile);
    const ids = puppetProvider.declaration.operations[operation]!.map(
      ({ id }) => id,
    ).filter(id => !approved.skippedSteps?.includes(id));
    let results: StepResults = {};
    const setIdle = (isIdle: boolean) => Object.assign(cluster, { isIdle });

    /** Runs steps until one has to wait, and gives its answer. A confirmation is for that one. */
    async function advance({ isConfirmed = false } = {}) {
      setIdle(false);
      for (const [index, stepId] of ids
        .filter(id => !(id in results))
        .entries()) {
        const input = {
          stepId,
          plan: approved,
          results,
          isConfirmed: isConfirmed && index === 0,
        };
        const isReady = replica.ready!(input).state === 'ready';
        const readiness = isReady
          ? undefined
          : replica.ready!({ ...input, observation: await look(name) });
        if (readiness?.state === 'waiting') return readiness;
        results[stepId] = (await replica.steps[stepId](context)) ?? {};
      }
      cluster.spec = connection.approvedSpec({
        plan: approved,
        results,
        previous: cluster.spec,
      });
      return undefined;
    }

    return {
      plan: approved,
      context,
      advance,
      retry() {
        results = {};
        return advance();
      },
      cancel: () => setIdle(true),
      async judge() {
        const observation = (await look(name))!;
        const verdict = connection.judge({
          plan: approved,
          results,
          observation,
        });
        setIdle(verdict.state !== 'waiting');
        return verdict;
      },
    };
  }

  /** A request that no step waits in, with one round of Puppet after it. */
  async function carryOut(wish: Wish) {
    const run = await begin(wish);
    expect(await run.advance()).toBeUndefined();
    await world.run();
    expect(await run.judge()).toEqual({ state: 'succeeded' });
    return run;
  }

  return { records, connection, connect, look, plan, begin, start, carryOut };
}
