import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { clusterQuerySchema } from '@slipway/plugin-cluster-common';
import { databases, openDatabase } from '../__testUtils__/databases';
import { migrationsDirectory } from '../database/Database';
import { Grants } from '../permissions/Grants';
import { markObserved } from '../targets/sightStore';
import { statusColumns } from './clusterRow';
import { Inventory } from './Inventory';

const everything = new Grants(
  { read: { result: AuthorizeResult.ALLOW } },
  undefined as any,
);
const dayMs = 86_400_000;

const fleet = [
  ['east/a', 'healthy', '1.9.10', { owner: 'group:default/z' }],
  ['west/a', 'unhealthy', 'v1.33.2', { environment: 'production' }],
  ['east/b', 'unhealthy', '1.33.10', { cluster_id: 'b', drift: '[{}]' }],
  ['west/c', 'healthy', 'v1.33.2+rke2r1', { provider: 'rancher' }],
  ['east/d_1', 'unknown', undefined, { cluster_id: 'd' }],
  ['east/dx1', 'degraded', '1.3.0', {}],
].map(([ref, health, version, rest]: any[]) => ({
  target: ref.split('/')[0],
  name: ref.split('/')[1],
  provider: 'gardener',
  owner: 'group:default/m',
  environment: 'development',
  spec: '{}',
  ...statusColumns({ phase: 'ready', health, version } as any),
  ...rest,
}));

describe.each(databases.eachSupportedId())('the list on %s', databaseId => {
  let knex;
  let inventory: Inventory;

  beforeAll(async () => {
    knex = await databases.init(databaseId);
    const all = [{ name: 'east' }, { name: 'west' }];
    inventory = new Inventory(
      await openDatabase(knex),
      { all, find: name => all.find(each => each.name === name) } as any,
      {} as any,
    );
    await knex('clusters').insert(fleet);
    await knex('requests').insert({
      ...Object.fromEntries(
        'id target name cluster_id state requester provider owner next_owner intent plan risk cost_rise answer_by created_at updated_at'
          .split(' ')
          .map(column => [column, '1']),
      ),
    });
    await knex('expiries').insert(
      Object.entries({ b: -1, d: 40 }).map(([id, days]) => ({
        cluster_id: id,
        expires_at: Date.now() + days * dayMs,
        approved_in: '1',
        not_before: 0,
      })),
    );
  });

  beforeEach(async () => {
    await markObserved(knex, 'east', dayMs);
    await markObserved(knex, 'west', dayMs);
  });

  const list = (query: object) =>
    inventory.list(clusterQuerySchema.parse(query), everything);

  /** Two at a time, and held against the total and against `pages`. */
  async function refsOf(query: object) {
    const items = [];
    let page;
    do {
      page = await list({
        ...query,
        limit: 2,
        cursor: page?.pageInfo.nextCursor,
      });
      items.push(...page.items);
    } while (page.pageInfo.nextCursor);
    expect(page.totalItems).toBe(items.length);

    const streamed = [];
    for await (const some of inventory.pages(query, everything)) {
      streamed.push(...some);
    }
    expect(streamed).toEqual(items);
    return items.map(({ target, name }) => `${target}/${name}`);
  }

  it.each([
    [{ q: ' D_' }, 'east/d_1'],
    [{ q: '%' }, ''],
    [{ target: 'west', health: 'healthy' }, 'west/c'],
    [{ provider: 'rancher' }, 'west/c'],
    [{ owner: 'Z' }, 'east/a'],
    [{ environment: 'production' }, 'west/a'],
    [{ version: '1.3' }, 'east/dx1'],
    [{ version: 'v1.33' }, 'west/a east/b west/c'],
    [{ version: '1.33.2' }, 'west/a west/c'],
    [{ version: 'v1.33.2+rke2r1' }, 'west/c'],
    [{ version: 'v' }, ''],
    [{ managed: true, drifted: false }, 'east/d_1'],
    [{ managed: false, target: 'east' }, 'east/a east/dx1'],
    [{ drifted: true }, 'east/b'],
    [{ expiresInDays: 30 }, 'east/b'],
    [{ expiresInDays: 3650 }, 'east/b east/d_1'],
  ])('filters by %j', async (filter, refs) => {
    expect((await refsOf(filter)).join(' ')).toBe(refs);
  });

  it.each([
    ['name', 'east/a west/a east/b west/c east/d_1 east/dx1'],
    ['health', 'west/a east/b east/dx1 east/d_1 east/a west/c'],
    ['version', 'east/d_1 east/dx1 east/a west/a west/c east/b'],
    ['owner', 'west/a east/b west/c east/d_1 east/dx1 east/a'],
    ['target', 'east/a east/b east/d_1 east/dx1 west/a west/c'],
  ])('sorts by %s, both ways', async (sort, refs) => {
    expect(await refsOf({ sort })).toEqual(refs.split(' '));
    expect(await refsOf({ sort, order: 'desc' })).toEqual(
      refs.split(' ').reverse(),
    );
  });

  it("takes an unobserved target's clusters for unknown", async () => {
    await markObserved(knex, 'west', -1);
    expect((await refsOf({ sort: 'health' })).join(' ')).toBe(
      'east/b east/dx1 west/a west/c east/d_1 east/a',
    );
    expect(await refsOf({ health: 'unhealthy' })).toEqual(['east/b']);
    expect(await refsOf({ phase: 'unknown' })).toEqual(['west/a', 'west/c']);
    const { rows, observedTargets } = await inventory.matching(
      { health: 'healthy' },
      everything,
    );
    expect(observedTargets).toEqual(['east']);
    expect(await rows().pluck('name')).toEqual(['a']);
  });

  it('refuses the cursor of another order', async () => {
    const cursor = (await list({ limit: 1 })).pageInfo.nextCursor;
    for (const order of [{ sort: 'health' }, { order: 'desc' }]) {
      await expect(list({ ...order, cursor })).rejects.toThrow('The cursor');
    }
  });

  it('has the list columns of older rows filled in, and loses no end date', async () => {
    const read = async () => [
      await knex('clusters').orderBy(['target', 'name']),
      await knex('expiries').orderBy('cluster_id'),
    ];
    const before = await read();
    const migration = {
      directory: migrationsDirectory,
      name: '20261230000100_lists.js',
    };
    await knex.migrate.down(migration);
    expect(await knex.schema.hasColumn('clusters', 'minor')).toBe(false);
    await knex.migrate.up(migration);
    expect(await read()).toEqual(before);
  });
});
