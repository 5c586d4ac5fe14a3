import type { JsonObject } from '@backstage/types';
import type { Plan } from '@slipway/plugin-cluster-common';
import { gardenerDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { Observation } from '../provider';
import {
  converge,
  listClusters,
  planIntent,
  planOf,
  runSteps,
  stepContext,
} from '../shared/__testUtils__/drive';
import { generations, startTarget } from './__testUtils__/sandbox';
import { edited, pool } from './__testUtils__/shoots';

jest.setTimeout(30_000);

const version = 'spec.kubernetes.version';
const scale = { [pool]: { name: 'main', maximum: 5 } };
let target: Awaited<ReturnType<typeof startTarget>>;
let cluster: Observation;
let approved: JsonObject;

async function run(plan: Plan, context = stepContext(plan)) {
  const { connection } = target;
  const steps = gardenerDeclaration.operations[plan.intent.operation]!;
  const results = await runSteps(
    connection,
    steps.map(({ id }) => id),
    context,
  );
  approved = connection.approvedSpec({ plan, results, previous: approved });
  const { verdict, observation } = await converge(connection, plan, results);
  cluster = observation;
  return verdict.state;
}
const create = async (edits = {}) =>
  run(await planOf(target.connection, 'web', edited(target.spec, edits)));
const update = (edits: object) =>
  planIntent(
    target.connection,
    { operation: 'update', name: 'web', patch: edited({}, edits) },
    cluster,
  );
const operate = (action: string) =>
  planIntent(
    target.connection,
    { operation: 'operate', name: 'web', action },
    cluster,
  );
const departures = () =>
  target.connection.compare({ expected: approved, observation: cluster });
const stored = async (): Promise<any> =>
  target.project.client.get(target.project.resources.Shoot, 'web');
async function editOutside(edits: object) {
  const { metadata, spec } = edited(await stored(), edits);
  await target.project.client.patch(target.project.resources.Shoot, 'web', {
    metadata: { labels: metadata.labels },
    spec,
  });
}

afterEach(() => target.stop());

describe.each(generations)('on Gardener %s', generation => {
  beforeEach(async () => {
    target = await startTarget({ generation, existingShoots: true });
  });

  it('plans the spec of each Shoot made elsewhere to no change', async () => {
    const seen = await listClusters(target.connection);
    expect(seen.length).toBeGreaterThan(2);
    for (const { name, spec, externalId } of seen) {
      expect(
        await planIntent(
          target.connection,
          { operation: 'update', name, patch: spec },
          { externalId },
        ),
      ).toMatchObject({ changes: [], findings: [] });
    }
  });

  it("keeps every other field, and an outsider's edit stays drift", async () => {
    await create();
    const plan = await update({ ...scale, 'metadata.labels.team': 'a' });
    await editOutside({
      [`${pool}.minimum`]: 2,
      'metadata.labels.theirs': 'b',
    });
    const before = await stored();

    expect(await run(plan)).toBe('succeeded');
    const { spec, metadata } = await stored();
    expect(spec).toEqual(edited(before, { [`${pool}.maximum`]: 5 }).spec);
    expect(metadata.annotations).toEqual(before.metadata.annotations);
    expect(departures().map(({ path }) => path)).toEqual([
      'metadata.labels.theirs',
      `${pool}.minimum`,
    ]);
  });

  it.each([
    ['the same field', { [`${pool}.maximum`]: 4 }, scale, `${pool}.maximum`],
    [
      'the pool',
      { [`${pool}.name`]: 'renamed' },
      { [pool]: { name: 'main', labels: { a: 'b' } } },
      `${pool}.labels.a`,
    ],
  ])(
    'fails, naming the field, after an outside edit of %s',
    async (_, outside, edits, path) => {
      await create();
      const plan = await update(edits);
      await editOutside(outside);
      const before = await target.snapshot();
      await expect(run(plan)).rejects.toThrow(`Someone has changed ${path}`);
      expect(await target.snapshot()).toEqual(before);
    },
  );

  it('adds a pool once, though the server fills it in', async () => {
    await create();
    const plan = await update({
      [pool]: { ...target.spec.spec.provider.workers[0], name: 'extra' },
    });
    expect([await run(plan), await run(plan)]).toEqual([
      'succeeded',
      'succeeded',
    ]);
    expect(await stored()).toMatchObject({
      spec: {
        provider: {
          workers: [{ name: 'main' }, { name: 'extra', maxSurge: 1 }],
        },
      },
    });
    expect(departures()).toEqual([]);
  });

  it("does not approve an outsider's pool by scaling it", async () => {
    await create();
    const second = 'spec.provider.workers[1]';
    await editOutside({
      [second]: { ...target.spec.spec.provider.workers[0], name: 'theirs' },
    });
    await run(await update({ [pool]: { name: 'theirs', maximum: 5 } }));
    expect(departures().map(({ path }) => path)).toEqual([second]);
  });

  it('finds a misspelt field in the dry run', async () => {
    await create();
    expect(
      (await update({ [pool]: { name: 'main', maxSurje: 2 } })).findings,
    ).toMatchObject([{ code: 'field-unknown', path: `${pool}.maxSurje` }]);
  });

  it('fails with Gardener, and has it retry when the request is retried', async () => {
    await create();
    const context = stepContext(await update(scale));
    target.garden.setFaults({
      failShoots: { web: 'ERR_INFRA_QUOTA_EXCEEDED' },
    });
    expect(await run(context.plan, context)).toBe('failed');
    expect((await operate('reconcile')).findings).toMatchObject([
      { code: 'action-refused', path: 'action' },
    ]);
    expect(await run(await update({ 'metadata.labels.team': 'a' }))).toBe(
      'succeeded',
    );
    expect(await run(await operate('retry'))).toBe('failed');

    target.garden.setFaults({});
    expect(await run(context.plan, context)).toBe('succeeded');
  });

  it('says that a confined change waits for the window', async () => {
    await create({ 'spec.maintenance.confineSpecUpdateRollout': true });
    const plan = await update(scale);
    expect(plan.findings).toMatchObject([{ code: 'rollout-confined' }]);
    expect(await run(plan)).toBe('succeeded');
    expect(cluster.status.pools[0].max).toBe(5);
  });

  it.each([
    {
      actions: ['hibernate', 'wake'],
      disruptions: ['destructive', 'none'],
      phases: ['hibernated', 'ready'],
    },
    {
      actions: ['rotate-credentials-start', 'rotate-credentials-complete'],
      disruptions: ['rolling', 'destructive'],
      phases: ['ready', 'ready'],
    },
  ])(
    'runs $actions in that order, each once',
    async ({ actions, disruptions, phases }) => {
      await create();
      expect((await operate(actions[1])).findings).toMatchObject([
        { code: 'action-refused' },
      ]);
      for (const [index, action] of actions.entries()) {
        const context = stepContext(await operate(action));
        expect(context.plan).toMatchObject({
          findings: [],
          changes: [{ disruption: disruptions[index] }],
        });
        expect(await run(context.plan, context)).toBe('succeeded');
        const after = await target.snapshot();
        expect(await run(context.plan, context)).toBe('succeeded');
        expect(await target.snapshot()).toEqual(after);
        expect([cluster.status.phase, departures()]).toEqual([
          phases[index],
          [],
        ]);
      }
    },
  );

  it('maintains now, which is no drift', async () => {
    await create({ [version]: generation === 'v1.107' ? '1.30.5' : '1.32.0' });
    expect(await run(await operate('maintain'))).toBe('succeeded');
    expect(departures()).toMatchObject([
      { path: version, doneBy: "Gardener's maintenance" },
    ]);
  });

  it('names the operations there are', async () => {
    await create();
    expect((await operate('hibernat')).findings).toMatchObject([
      {
        code: 'action-unknown',
        message: expect.stringContaining('The nearest is hibernate.'),
      },
    ]);
  });
});

it('upgrades a Shoot with every old field from 1.32 to 1.35', async () => {
  target = await startTarget({ generation: 'v1.149' });
  await create({
    [version]: '1.32.13',
    'spec.cloudProfile': undefined,
    'spec.cloudProfileName': 'openstack',
    'spec.credentialsBindingName': undefined,
    'spec.secretBindingName': 'my-openstack-secret',
    'spec.addons.nginxIngress.enabled': true,
  });
  for (const minor of ['1.33', '1.34', '1.35']) {
    const plan = await update({ [version]: minor });
    expect(plan.findings).toEqual([]);
    expect(await run(plan)).toBe('succeeded');
    expect(departures()).toEqual([]);
  }
  const { spec } = await stored();
  expect(spec).toMatchObject({
    kubernetes: { version: '1.35.4' },
    credentialsBindingName: 'my-openstack-secret',
  });
  expect([spec.addons, spec.secretBindingName, spec.cloudProfileName]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
