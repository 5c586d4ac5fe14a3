import { createMockDirectory } from '@backstage/backend-test-utils';
import { inventoryEventTopic } from '@slipway/plugin-cluster-common';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, shop, startWorld } from '../__testUtils__/startWorld';
import { systemActor } from '../audit/entry';

const folder = createMockDirectory();

async function observedWorld(...args: Parameters<typeof startWorld>) {
  const world = await startWorld(...args);
  await eventually(async () =>
    expect(await world.as('developer').listTargets()).toMatchObject([
      { observed: true },
    ]),
  );
  return world;
}

describe.each(databases.eachSupportedId())(
  'the inventory on %s',
  databaseId => {
    it('discovers Shoots, and filters and pages them', async () => {
      const world = await observedWorld(databaseId, {
        garden: { existingShoots: true },
      });
      const client = world.as('developer');
      const names = (await world.shoots()).map(shoot => shoot.metadata.name);
      const { items: all } = await client.listClusters();
      expect(all.map(cluster => cluster.name).sort()).toEqual(names.sort());
      expect(
        all.every(
          cluster =>
            !cluster.managed && cluster.owner === 'group:default/platform',
        ),
      ).toBe(true);

      const paged = [];
      let cursor;
      do {
        const page = await client.listClusters({ limit: 5, cursor });
        expect(page.totalItems).toBe(all.length);
        paged.push(...page.items.map(cluster => cluster.name));
        cursor = page.pageInfo.nextCursor;
      } while (cursor);
      expect(paged).toEqual(all.map(cluster => cluster.name));

      const count = async query =>
        (await client.listClusters(query)).totalItems;
      const healthy = all.filter(
        cluster => cluster.status.health === 'healthy',
      ).length;
      expect(healthy).toBeLessThan(all.length);
      expect(await count({ health: 'healthy' })).toBe(healthy);
      expect(await count({ q: names[0].toUpperCase() })).toBe(
        names.filter(name => name.includes(names[0])).length,
      );
      expect(
        await Promise.all(
          [
            { q: '%' },
            { q: '_' },
            { owner: 'team-a' },
            { target: 'other' },
            { owner: 'Platform' },
          ].map(count),
        ),
      ).toEqual([0, 0, 0, 0, all.length]);
      const blank = await world.fetch(
        '/clusters?limit=&cursor=&q=&target=&owner=&health=',
      );
      expect(await blank.json()).toMatchObject({ totalItems: all.length });
      for (const query of [
        'cursor=junk',
        'limit=501',
        'health=fine',
        'q=%00',
        `q=${'a'.repeat(254)}`,
      ]) {
        expect([
          query,
          (await world.fetch(`/clusters?${query}`)).status,
        ]).toEqual([query, 400]);
      }
    });

    it('shows unknown with the time last seen while the target is down, and recovers', async () => {
      const world = await observedWorld(databaseId);
      await world.carryOut();
      world.garden.setFaults({ status: 503 });
      world.garden.dropWatches();
      await world.clusterBecomes({
        status: {
          phase: 'unknown',
          health: 'unknown',
          lastSeen: { at: expect.any(String), health: 'healthy' },
        },
      });
      expect(
        await world.as('developer').listClusters({ health: 'healthy' }),
      ).toMatchObject({ totalItems: 0 });
      expect(
        await world.as('developer').listClusters({ health: 'unknown' }),
      ).toMatchObject({ totalItems: 1 });
      await expect(
        world.as('developer').plan(order({ name: 'till' })),
      ).rejects.toMatchObject({ statusCode: 503 });

      world.garden.setFaults({});
      await world.clusterBecomes({
        status: { phase: 'ready', health: 'healthy' },
      });
    });

    it('goes on after a dropped watch and after 410 Gone', async () => {
      const world = await observedWorld(databaseId);
      world.garden.dropWatches();
      await world.createShoot('first');
      await world.clusterBecomes({ status: { phase: 'ready' } }, 'first');
      world.garden.dropWatches();
      await world.createShoot('second');
      world.garden.expireHistory();
      await world.clusterBecomes({ status: { phase: 'ready' } }, 'second');
    });

    it.each([{ when: 'watching' }, { when: 'stopped' }])(
      'keeps a managed cluster deleted while $when as missing, and drops a discovered one',
      async ({ when }) => {
        const world = await observedWorld(databaseId);
        await world.createShoot('other');
        await world.carryOut();
        if (when === 'stopped') {
          await world.replica.stop();
        }
        await world.deleteShoot('shop');
        await world.deleteShoot('other');
        await eventually(async () => expect(await world.shoots()).toEqual([]));
        if (when === 'stopped') {
          await world.restart();
        }

        await eventually(async () =>
          expect(
            (await world.as('developer').listClusters()).items,
          ).toMatchObject([
            { name: 'shop', managed: true, status: { phase: 'missing' } },
          ]),
        );
        await world.createShoot('shop');
        await world.clusterBecomes({
          status: {
            phase: 'missing',
            message: expect.stringContaining('did not make'),
          },
        });
      },
    );

    it('does not call a cluster missing that is yet to be written', async () => {
      const world = await observedWorld(databaseId);
      await world.reaches(await world.approved(), 'running');
      await world.restart();
      await eventually(async () =>
        expect(await world.as('developer').listTargets()).toMatchObject([
          { observed: true },
        ]),
      );
      await world.createShoot('later');
      await world.clusterBecomes({ status: { phase: 'ready' } }, 'later');
      expect(await world.as('developer').getCluster(shop)).toMatchObject({
        managed: true,
        status: { phase: 'creating' },
      });
    });

    it('keeps the clusters of a target that left the config, as unknown', async () => {
      const world = await observedWorld(databaseId);
      await world.carryOut();
      await world.restart({ targets: null });
      expect(await world.as('developer').getCluster(shop)).toMatchObject({
        status: {
          health: 'unknown',
          message: expect.stringContaining('no longer in the config'),
        },
      });
    });

    it('writes no cluster row on a restart with nothing changed', async () => {
      const world = await observedWorld(databaseId);
      await world.createShoot('other');
      await world.clusterBecomes({ status: { phase: 'ready' } }, 'other');
      await world.carryOut();
      await world.replica.stop();
      const writes: string[] = [];
      world.knex.on('query', ({ sql }) => {
        if (/^(update|insert into) .clusters/.test(sql)) writes.push(sql);
      });
      await world.restart();
      await eventually(async () =>
        expect(await world.auditEvents(systemActor)).toContainEqual(
          expect.objectContaining({ event: 'target.unobserved' }),
        ),
      );
      expect(writes).toEqual([]);

      await world.editShoot('other', { metadata: { labels: { a: 'b' } } });
      await eventually(() => expect(writes).not.toEqual([]));
    });

    it('observes a target while a dozen others never answer', async () => {
      const sockets: Socket[] = [];
      const silent = createServer(socket => sockets.push(socket));
      await once(silent.listen(0, '127.0.0.1'), 'listening');
      try {
        const world = await observedWorld(databaseId);
        const { port } = silent.address() as AddressInfo;
        folder.setContent({
          silent: world.garden
            .kubeconfig()
            .replace(world.garden.url, `https://127.0.0.1:${port}`),
        });
        const targets = Array.from({ length: 12 }, (_, index) => [
          `dead-${index}`,
          {
            provider: 'gardener',
            kubeconfig: folder.resolve('silent'),
            namespace: `garden-${index}`,
          },
        ]);
        await world.restart({ targets: Object.fromEntries(targets) });
        await eventually(() =>
          expect(sockets.length).toBeGreaterThanOrEqual(12),
        );
        await world.createShoot('shop');
        await world.clusterBecomes({ status: { phase: 'ready' } });
        // None of the calls to the others has run into its time-out yet.
        expect(await world.knex('targets').whereNotNull('error')).toEqual([]);
      } finally {
        sockets.forEach(socket => socket.destroy());
        silent.close();
      }
    });

    it('hands the watch to another replica', async () => {
      const world = await observedWorld(databaseId);
      const first = world.replica;
      world.replica = await world.addReplica();
      await first.stop();
      await world.createShoot('shop');
      await world.clusterBecomes({ status: { phase: 'ready' } });
    });

    it('tells the catalog of a new cluster and its address, and not of its progress', async () => {
      const world = await observedWorld(databaseId, {
        garden: { operationMs: 1500 },
      });
      await world.createShoot('shop');
      await world.clusterBecomes({ status: { phase: 'ready' } });
      const topics = world.replica.events.publish.mock.calls.map(
        ([event]) => event.topic,
      );
      // The two may come as one event.
      expect([1, 2]).toContain(
        topics.filter(topic => topic === inventoryEventTopic).length,
      );
      expect(topics).toContain('signals');
    });

    it("shows no SQL as a target's error", async () => {
      const world = await observedWorld(databaseId);
      await world.knex.schema.alterTable('clusters', table =>
        table.renameColumn('revision', 'other'),
      );
      await world.createShoot('shop');
      await eventually(async () =>
        expect(await world.as('developer').listTargets()).toMatchObject([
          {
            error:
              "Slipway's database gave an error. The backend's log has it.",
          },
        ]),
      );
    });

    it('reports each target at start-up', async () => {
      const world = await startWorld(databaseId);
      await eventually(() =>
        expect(world.replica.logger.info).toHaveBeenCalledWith(
          expect.stringMatching(
            /^Target garden: .*ma-24.*missing rights: none; credentials expire \d{4}/,
          ),
        ),
      );
    });
  },
);
