/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import { openShiftSteps } from '@slipway/plugin-cluster-common/internal';
import { TargetUnavailableError } from '../../../plugins/cluster-backend/src/connectors/TargetUnavailableError';
import {
  type Driver,
  driverOf,
  specOf,
  startSite,
  stepIdsOf,
  type TestSite,
} from '../../../plugins/cluster-backend/src/providers/openshift/__testUtils__/startSite';
import type { TestContext } from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/memoryRecords';
import { startCheckedGcp } from '../harness/gcp';

jest.mock('../../../plugins/cluster-backend/src/connectors/retry', () =>
  jest
    .requireActual(
      '../../../plugins/cluster-backend/src/providers/openshift/__testUtils__/quickRetries',
    )
    .quickRetries(),
);

/** As many as the core gives a step before it pauses the request. */
const stepRetries = 6;

let site: TestSite;
let driver: Driver;
let untouched: object;

async function retrying<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let retries = 0; ; retries++) {
    try {
      return await work();
    } catch (failure) {
      const isPassing = failure instanceof TargetUnavailableError;
      if (!isPassing || retries === stepRetries) throw failure;
    }
  }
}

function runStep(id: string, context: TestContext) {
  return retrying(() => driver.connect().steps[id](context));
}

/**
 * Ends a step as the death of its replica would. Google has its first write, and
 * carries it out, but neither the answer nor the ledger's entry ever arrives. A
 * step that writes nothing to Google ends at its first line of log.
 */
async function interrupt(id: string, context: TestContext) {
  const { verify, apis, ignition, csrs, operators } = openShiftSteps;
  const isQuiet = [verify, apis, ignition, csrs, operators].some(
    step => step.id === id,
  );
  const death = new AbortController();
  const { signal } = death;
  const whileAlive =
    <Input>(work: (input: Input) => Promise<void>) =>
    async (input: Input) => {
      signal.throwIfAborted();
      await work(input);
    };
  const stopListening = site.gcp.onRequest(line => {
    if (site.gcp.writes.at(-1) === line) death.abort();
  });
  const step = driver.connect().steps[id]({
    ...context,
    signal,
    record: whileAlive(context.record),
    forget: whileAlive(context.forget),
    log: whileAlive(async (line: string) => {
      // The installer is under way once it prints.
      if (isQuiet && !/^(Running|Enabling)/.test(line)) death.abort();
      signal.throwIfAborted();
    }),
  });
  await expect(step.finally(stopListening)).rejects.toThrow(/abort/i);
}

describe.each([
  { kind: 'a public', publish: 'External' },
  { kind: 'an internal', publish: 'Internal' },
])('$kind cluster', ({ publish }) => {
  const create = (name: string) => ({
    operation: 'create',
    name,
    spec: specOf({ publish }),
  });
  const remove = (name: string) => ({ operation: 'delete', name });
  let ofCleanRun: object;
  let afterUninstall: object;

  beforeAll(async () => {
    site = await startSite(options =>
      startCheckedGcp({ ...options, operationMs: 5, pageSize: 5 }),
    );
    driver = driverOf(site);
    untouched = site.gcp.snapshot();
    await driver.carryOut(create('lab'));
    ofCleanRun = await driver.resources('lab');
    await driver.carryOut(remove('lab'));
    afterUninstall = site.gcp.snapshot();
  });
  afterAll(() => site?.stop());

  it('leaves both projects as they were when it is uninstalled', () => {
    expect(ofCleanRun).not.toEqual(untouched);
    expect(afterUninstall).toEqual(untouched);
  });

  it.each([
    {
      trouble: 'an interruption in each step',
      faults: {},
      async run(id: string, context: TestContext) {
        await interrupt(id, context);
        await runStep(id, context);
      },
    },
    {
      trouble: 'a rate limit or a 503 on one call in five',
      faults: { oneIn: 5, seed: 7 },
      run: runStep,
    },
  ])(
    'has exactly the resources of a clean run, and then none, after $trouble',
    async ({ faults, run }) => {
      async function carryOut(intent: object) {
        const context = await driver.begin(intent);
        site.gcp.setFaults(faults);
        for (const id of stepIdsOf(context.plan.intent.operation)) {
          await run(id, context);
        }
        site.gcp.setFaults({});
      }

      await carryOut(create('lab'));
      expect(await driver.resources('lab')).toEqual(ofCleanRun);
      expect((await driver.observe('lab'))?.status).toMatchObject({
        phase: 'ready',
        health: 'healthy',
      });

      await carryOut(remove('lab'));
      expect(site.gcp.snapshot()).toEqual(untouched);
      expect(await driver.observe('lab')).toBeUndefined();
    },
  );

  it('leaves a neighbour unharmed, whether it is removed half made or whole', async () => {
    await driver.carryOut(create('lab2'));
    const ofNeighbour = site.gcp.snapshot();
    const ids = stepIdsOf('create');
    const { dns, accounts, controlPlane } = openShiftSteps;

    for (const last of [dns, accounts, controlPlane]) {
      const context = await driver.begin(create('lab'));
      for (const id of ids.slice(0, ids.indexOf(last.id))) {
        await runStep(id, context);
      }
      await interrupt(last.id, context);
      await driver.carryOut(remove('lab'));
      expect(site.gcp.snapshot()).toEqual(ofNeighbour);
    }

    await driver.carryOut(create('lab'));
    await driver.carryOut(remove('lab'));
    expect(site.gcp.snapshot()).toEqual(ofNeighbour);
    expect((await driver.observe('lab2'))?.status.health).toBe('healthy');

    await driver.carryOut(remove('lab2'));
    expect(site.gcp.snapshot()).toEqual(untouched);
  });

  it('leaves its NAT to a neighbour that needs it, and that removes it last', async () => {
    await driver.carryOut(create('lab'));
    await driver.carryOut(create('lab2'));
    const { lines } = await driver.carryOut(remove('lab'));
    expect(lines).toContainEqual(
      expect.stringMatching(/^Left in place\. The router .* the cluster lab2-/),
    );
    expect((await driver.observe('lab2'))?.status.health).toBe('healthy');

    await driver.carryOut(remove('lab2'));
    expect(site.gcp.snapshot()).toEqual(untouched);
  });
});
