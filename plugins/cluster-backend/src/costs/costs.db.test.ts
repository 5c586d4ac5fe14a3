import { createMockDirectory } from '@backstage/backend-test-utils';
import { findingsOf, type NewRequest } from '@slipway/plugin-cluster-common';
import { startGarden } from '@slipway/sandbox';
import { countBy, merge, times } from 'lodash';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import {
  ask,
  order,
  poolPatch,
  shootSpec,
  startWorld,
} from '../__testUtils__/startWorld';
import { Accountant } from './Accountant';

type World = Awaited<ReturnType<typeof startWorld>>;

const folder = createMockDirectory();
// A month is 73 for the control plane and 146 for each node, which has 2 vCPUs.
const prices = { controlPlane: 0.1, machines: { 'SCS-2V:4:100': 0.2 } };
const scale = (maximum: number) =>
  ask('update', { patch: poolPatch({ maximum }) });

async function used(world: World, owner = 'team-a') {
  const lines = await world.as('developer').listBudgets({ owner });
  return Object.fromEntries(lines.map(line => [line.measure, line.used]));
}

const outcomeOf = (filing: Promise<unknown>) =>
  filing.then(
    () => 'accepted',
    failure => `${failure.statusCode} ${findingsOf(failure)?.[0]?.code}`,
  );
const refused = '409 budget-exceeded';

/** So that every plan finds the budget free, and all are filed in the same instant. */
function holdPlansUntil(count: number) {
  const { assess } = Accountant.prototype;
  const held: (() => void)[] = [];
  jest
    .spyOn(Accountant.prototype, 'assess')
    .mockImplementation(async function heldAssess(this: Accountant, prospect) {
      const assessment = await assess.call(this, prospect);
      await new Promise<void>(release => {
        if (held.push(release) === count) held.forEach(each => each());
      });
      return assessment;
    });
}

afterEach(() => jest.restoreAllMocks());

describe.each(databases.eachSupportedId())('costs on %s', databaseId => {
  const worldWith = (budgets: object[], more: object = {}) =>
    startWorld(databaseId, {
      cluster: { budgets, targets: { garden: { prices } }, ...more },
    });

  it('lets 3 of 20 requests at once, on two replicas, into a budget for 3', async () => {
    const world = await worldWith([{ cpus: 13 }]);
    const replicas = [world.replica, await world.addReplica()];
    holdPlansUntil(20);
    const outcomes = await Promise.all(
      times(20, index =>
        outcomeOf(
          replicas[index % 2]
            .as('developer')
            .createRequest(order({ name: `shop-${index}` })),
        ),
      ),
    );

    expect(countBy(outcomes)).toEqual({ accepted: 3, [refused]: 17 });
    expect(await world.knex('requests')).toHaveLength(3);
    expect(await used(world)).toEqual({ cpus: 12 });
    expect(await used(world, 'team-b')).toEqual({ cpus: 0 });
  });

  async function worldWithShop() {
    const world = await worldWith([
      { owner: 'team-a', clusters: 2, cpus: 8, cost: 800 },
      { owner: 'team-b', cpus: 6 },
    ]);
    await world.createShoot('shop');
    await world.clusterBecomes({ status: { phase: 'ready' } });
    expect(await used(world)).toEqual({ clusters: 0, cpus: 0, cost: 0 });
    await world.carryOut(ask('adopt'));
    expect(await used(world)).toEqual({ clusters: 1, cpus: 4, cost: 365 });
    const developer = world.as('developer');
    const file = (request: NewRequest) =>
      outcomeOf(developer.createRequest(request));
    return { world, developer, file };
  }

  it('price each operation, and count an open request at its largest', async () => {
    const { world, developer, file } = await worldWithShop();
    for (const [request, max] of [
      [order({ name: 'web' }), 365],
      [scale(3), 146],
      [ask('operate', { action: 'hibernate' }), -292],
      [ask('delete'), -365],
      [ask('release'), 0],
    ] as const) {
      expect((await developer.plan(request)).cost).toMatchObject({
        change: { max },
      });
    }
    expect(await file(scale(5))).toBe(refused);

    const growth = await developer.createRequest(scale(4));
    expect(await used(world)).toEqual({ clusters: 1, cpus: 8, cost: 657 });
    expect((await developer.getRequest(growth.id)).budgets).toMatchObject([
      { used: 1, added: 0 },
      { used: 4, added: 4 },
      { used: 365, added: 292 },
    ]);
    expect(await file(order({ name: 'web' }))).toBe(refused);

    // Until it is done, a delete frees nothing, and a hand-over counts for both.
    const deletion = await developer.createRequest(
      ask('delete', { replaces: growth.id }),
    );
    expect((await used(world)).cpus).toBe(4);
    await developer.createRequest(
      ask('update', { owner: 'team-b', replaces: deletion.id }),
    );
    expect((await used(world)).cpus).toBe(4);
    expect(await used(world, 'team-b')).toEqual({ cpus: 4 });
    await world.createShoot('found');
    await world.clusterBecomes({ managed: false }, 'found');
    expect(
      await outcomeOf(
        world
          .as('other-developer')
          .createRequest(ask('adopt', { name: 'found' })),
      ),
    ).toBe(refused);
  });

  it('count a change made outside Slipway, and leave only the way down open', async () => {
    const { world, file } = await worldWithShop();
    await world.editShoot('shop', poolPatch({ maximum: 9 }));
    await eventually(async () => expect((await used(world)).cpus).toBe(18));
    expect(await file(ask('update', { owner: 'team-b' }))).toBe(refused);

    await world.clusterBecomes({ status: { phase: 'ready' } });
    await world.carryOut(ask('operate', { action: 'hibernate' }));
    expect(await used(world)).toEqual({ clusters: 1, cpus: 18, cost: 73 });
    expect(await file(ask('operate', { action: 'wake' }))).toBe(refused);
    expect(await file(scale(8))).toBe('accepted');
    expect((await used(world)).cpus).toBe(18);
  });

  it('hold what a failed run may have written until the target is seen, and count a retry anew', async () => {
    const world = await worldWith([{ clusters: 1 }], {
      timing: { lease: '1s' },
    });
    const developer = world.as('developer');
    const id = await world.approved();
    const { plan } = await world.reaches(id, 'running');
    await world.runStep(id, plan.steps[0].id);
    // As if the run had failed later than the target was last seen.
    const failAt = (time: number) =>
      world
        .knex('requests')
        .where({ id })
        .update({ state: 'failed', updated_at: time });
    await failAt(Date.now() + 3600_000);
    expect(await used(world)).toEqual({ clusters: 1 });

    await failAt(Date.now());
    await eventually(async () =>
      expect(await used(world)).toEqual({ clusters: 0 }),
    );
    const other = await developer.createRequest(order({ name: 'web' }));
    expect(await outcomeOf(developer.retry(id))).toBe(refused);
    await developer.cancel(other.id);
    expect(await developer.retry(id)).toMatchObject({ state: 'running' });
  });

  it('warn of node ranges that overlap on a routed network', async () => {
    const edge = await startGarden({ generation: 'v1.107' });
    try {
      folder.setContent({ edge: edge.kubeconfig() });
      const targets = (network: string) => ({
        garden: { network: 'Corp' },
        edge: {
          provider: 'gardener',
          kubeconfig: folder.resolve('edge'),
          network,
        },
      });
      const world = await startWorld(databaseId, {
        cluster: { targets: targets('corp') },
      });
      const warnings = async (request: NewRequest) =>
        (await world.as('developer').plan(request)).findings
          .filter(({ code }) => code === 'node-range-overlap')
          .map(({ message }) => /range of (.*) on/.exec(message)?.[1]);
      const atEdge = order({ target: 'edge', name: 'web' });

      const { id, plan } = await world.as('developer').createRequest(order());
      expect(plan.cost).toEqual({
        known: false,
        reason: 'The target garden has no price list.',
      });
      expect(await warnings(order({ replaces: id }))).toEqual([]);
      await world.createShoot('found');
      await world.clusterBecomes({ managed: false }, 'found');
      expect(await warnings(atEdge)).toEqual(['garden/found and garden/shop']);
      const spec = merge(shootSpec(), {
        spec: { networking: { nodes: '10.181.0.0/16' } },
      });
      expect(await warnings({ ...atEdge, spec })).toEqual([]);

      await world.restart({ targets: targets('lab') });
      expect(await warnings(atEdge)).toEqual([]);
      await world.replica.stop();
    } finally {
      await edge.stop();
    }
  });
});
