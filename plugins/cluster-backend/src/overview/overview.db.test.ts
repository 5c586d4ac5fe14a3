import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  type ClusterClient,
  type ClusterFilter,
  clusterReadPermission,
  environmentSchema,
  healthSchema,
  phaseSchema,
} from '@slipway/plugin-cluster-common';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { sumBy } from 'lodash';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { ask, order, poolPatch, startWorld } from '../__testUtils__/startWorld';
import { statusColumns } from '../inventory/clusterRow';
import { Inventory } from '../inventory/Inventory';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '../permissions/conditions';
import { gardenerProvider } from '../providers/gardener';

const dayMs = 86_400_000;
const [teamA, teamB] = ['group:default/team-a', 'group:default/team-b'];
// A month is 73 for the control plane and 146 for each node.
const prices = { controlPlane: 0.1, machines: { 'SCS-2V:4:100': 0.2 } };

const only = (
  conditions: Parameters<typeof createClusterConditionalDecision>[1],
) => createClusterConditionalDecision(clusterReadPermission, conditions);

/** More than one batch of an export, on two targets that are not in the config. */
const strays = fc
  .sample(
    fc.record({
      target: fc.constantFrom('east', 'west'),
      provider: fc.constantFrom('gardener', 'rancher'),
      owner: fc.constantFrom(teamA, teamB),
      environment: fc.constantFrom(...environmentSchema.options),
      isManaged: fc.boolean(),
      drift: fc.constantFrom(null, null, '[{}]'),
      status: fc.record({
        phase: fc.constantFrom(...phaseSchema.options),
        health: fc.constantFrom(...healthSchema.options),
        version: fc.constantFrom(
          ...['1.9.10', '1.33', 'v1.33.2', '1.33.2+rke2r1', 'new', undefined],
        ),
        message: fc.constantFrom('=1+1', 'Says "no",\r\ntwice'),
      }),
    }),
    { seed: 8, numRuns: 600 },
  )
  .map(({ isManaged, status, ...row }, index) => ({
    ...row,
    name: `stray-${index}`,
    cluster_id: isManaged ? `id-${index}` : null,
    spec: '{}',
    ...statusColumns({
      ...status,
      ...{ facts: [], pools: [], conditions: [], problems: [] },
    }),
  }));

async function expectTotalsOfTheList(client: ClusterClient) {
  const overview = await client.getOverview();
  const figures: [ClusterFilter, number][] = [
    [{}, overview.total],
    [{}, sumBy(overview.health, 'clusters')],
    [{ phase: 'failed' }, overview.failed],
    [{ phase: 'missing' }, overview.missing],
    [{ managed: true }, sumBy(overview.costs, 'clusters')],
    [{ drifted: true }, sumBy(overview.drifted, 'clusters')],
    ...[
      ...overview.health,
      ...overview.releases.map(({ provider, version, clusters }) => ({
        provider,
        version,
        clusters,
      })),
      ...overview.costs.map(({ owner, clusters }) => ({
        owner,
        managed: true,
        clusters,
      })),
      ...overview.drifted.map(each => ({ ...each, drifted: true })),
      ...overview.expiring.map(({ days, clusters }) => ({
        expiresInDays: days,
        clusters,
      })),
    ].map(({ clusters, ...filter }): any => [filter, clusters]),
  ];
  for (const [filter, total] of figures) {
    const { totalItems } = await client.listClusters({ ...filter, limit: 1 });
    expect([filter, total]).toEqual([filter, totalItems]);
  }
  return overview;
}

afterEach(() => jest.restoreAllMocks());

describe.each(databases.eachSupportedId())('a fleet on %s', databaseId => {
  let mayRead: PolicyDecision;

  async function startFleet(budgets: object[] = []) {
    mayRead = { result: AuthorizeResult.ALLOW };
    const policy = createServiceFactory({
      service: coreServices.permissions,
      deps: {},
      factory: () =>
        mockServices.permissions.mock({
          authorizeConditional: async queries =>
            queries.map(({ permission }) =>
              permission.name === clusterReadPermission.name
                ? mayRead
                : { result: AuthorizeResult.ALLOW },
            ),
        }),
    });
    return startWorld(databaseId, {
      services: [policy],
      cluster: { budgets, targets: { garden: { prices } } },
    });
  }

  async function addStrays({ knex }: Awaited<ReturnType<typeof startWorld>>) {
    await knex.batchInsert('clusters', strays, 100);
    const { readSights } = Inventory.prototype as any;
    jest
      .spyOn(Inventory.prototype as any, 'readSights')
      .mockImplementation(async function withEastObserved(this: Inventory) {
        return new Map(await readSights.call(this))
          .set('east', { observed: true })
          .set('west', { observed: false });
      });
  }

  it('has the totals of the list in its overview, for whoever asks', async () => {
    const world = await startFleet();
    const { id } = await world.as('developer').createRequest(order());
    await addStrays(world);
    await world.knex('expiries').insert(
      [-2, 3, 20, 21, 40].map((days, index) => ({
        cluster_id: strays.filter(row => row.cluster_id)[index].cluster_id,
        expires_at: Date.now() + days * dayMs,
        approved_in: id,
        not_before: 0,
      })),
    );

    const all = await expectTotalsOfTheList(world.as('platform-1'));
    expect(all).toMatchObject({ total: 600, waitingRequests: 1 });
    expect(all.expiring.map(({ clusters }) => clusters)).toEqual([1, 2, 4]);
    expect(
      all.releases.map(each => `${each.provider} ${each.version}`),
    ).toEqual(
      ['1.9.10', '1.33.0', '1.33.2'].flatMap(version => [
        `gardener ${version}`,
        `rancher ${version}`,
      ]),
    );
    expect((await world.as('developer').getOverview()).waitingRequests).toBe(0);

    mayRead = only(clusterConditions.isOwner({ claims: [teamB] }));
    const some = await expectTotalsOfTheList(world.as('platform-1'));
    expect(some).toMatchObject({
      total: strays.filter(({ owner }) => owner === teamB).length,
      waitingRequests: 0,
    });
    expect(JSON.stringify(some)).not.toContain(teamA);

    mayRead = { result: AuthorizeResult.DENY };
    for (const path of ['/overview', '/clusters.csv']) {
      expect((await world.fetch(path)).status).toBe(403);
    }
  });

  it("holds a cluster's cost against the fullest budget, and prices it again only when it changes", async () => {
    const world = await startFleet([
      { owner: 'team-a', cost: 5000 },
      { owner: 'team-a', cost: 600, targets: ['garden'] },
      { owner: 'team-a', cpus: 8 },
    ]);
    await world.carryOut();
    await world.createShoot('found');
    await world.clusterBecomes({ status: { phase: 'ready' } }, 'found');
    const developer = world.as('developer');
    const costOf = (monthly: number) => ({
      owner: teamA,
      clusters: 1,
      monthly,
      uncounted: 0,
      budget: { limit: 600, targets: ['garden'], used: monthly },
    });
    expect((await developer.getOverview()).costs).toEqual([costOf(365)]);

    await world.carryOut(ask('update', { patch: poolPatch({ maximum: 3 }) }));
    expect((await developer.getOverview()).costs).toEqual([costOf(511)]);

    const footprint = jest.spyOn(gardenerProvider, 'footprint');
    await eventually(async () => {
      footprint.mockClear();
      const { costs, releases } = await developer.getOverview();
      expect(costs).toEqual([costOf(511)]);
      expect(footprint).not.toHaveBeenCalled();
      const outlook = await developer.getOutlook(ask('adopt'));
      expect(releases).toMatchObject([{ clusters: 2 }]);
      expect(releases[0].support.state).not.toMatch(/pending|unknown/);
      expect(releases[0].support.endsAt).toBe(outlook.support!.endsAt);
    });

    await world.knex('clusters').insert({
      ...strays[0],
      ...statusColumns({ phase: 'ready', health: 'healthy', size: {} } as any),
      ...{ target: 'east', owner: teamA, cluster_id: 'left' },
    });
    expect((await developer.getOverview()).costs).toEqual([
      { ...costOf(511), clusters: 2, uncounted: 1 },
    ]);

    mayRead = only(clusterConditions.hasTarget({ targets: ['east'] }));
    expect((await developer.getOverview()).costs).toEqual([
      { owner: teamA, clusters: 1, monthly: 0, uncounted: 1 },
    ]);
  });

  it('is exported as the list has it, with no formula', async () => {
    const world = await startFleet();
    await addStrays(world);
    const developer = world.as('developer');
    const exported = async (query: object) =>
      parse<Record<string, string>>(
        await (await developer.downloadClusters(query)).text(),
        { bom: true, columns: true },
      );

    const all = await exported({});
    expect(all.map(({ name }) => name).sort()).toEqual(
      strays.map(({ name }) => name).sort(),
    );
    expect(new Set(all.map(({ message }) => message))).toEqual(
      new Set([
        "'=1+1",
        'Says "no",\r\ntwice',
        'Its target is not being observed.',
      ]),
    );

    mayRead = only(clusterConditions.isOwner({ claims: [teamB] }));
    const query = { managed: true, sort: 'health', order: 'desc' } as const;
    const { items } = await developer.listClusters({ ...query, limit: 500 });
    expect(items.length).toBeGreaterThan(100);
    expect(await exported(query)).toMatchObject(
      items.map(({ target, name, status }) => ({
        target,
        name,
        owner: teamB,
        managed: 'true',
        health: status.health,
        version: status.version ?? '',
      })),
    );

    const { headers } = await world.fetch('/clusters.csv?q=none');
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="slipway-clusters.csv"',
    });
    const refusal = await world.fetch('/clusters.csv?health=fine');
    expect(refusal.status).toBe(400);
    expect((await refusal.json()).findings).toMatchObject([{ path: 'health' }]);
  });
});
