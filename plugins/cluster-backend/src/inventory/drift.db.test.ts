import { keepDriftAction, patchUndoing } from '@slipway/plugin-cluster-common';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { ask, poolPatch, shop, startWorld } from '../__testUtils__/startWorld';

describe.each(databases.eachSupportedId())(
  'changes behind the back of Slipway on %s',
  databaseId => {
    async function driftedWorld() {
      const world = await startWorld(databaseId);
      await world.carryOut();
      expect(await world.as('developer').getCluster(shop)).toMatchObject({
        drifted: false,
        drift: [],
      });
      await world.editShoot('shop', poolPatch({ maximum: 9 }));
      const { drift } = await world.clusterBecomes({
        drifted: true,
        drift: [{ before: 2, after: 9 }],
      });
      return { world, drift };
    }

    it('can be put back, and only the outside change is logged as one', async () => {
      const { world, drift } = await driftedWorld();
      await world.carryOut(ask('update', { patch: patchUndoing(drift) }));
      await world.clusterBecomes({
        drifted: false,
        spec: poolPatch({ maximum: 2 }),
      });
      expect(await world.auditEvents('outside')).toMatchObject([
        {
          event: 'cluster.changed',
          details: { changes: [{ before: 2, after: 9 }] },
        },
      ]);
    });

    it('can be kept, but only as they were approved', async () => {
      const { world } = await driftedWorld();
      const keep = ask('update', { action: keepDriftAction });
      const { id, plan } = await world.as('developer').createRequest(keep);
      await world.editShoot('shop', poolPatch({ maximum: 20 }));
      await world.clusterBecomes({ drift: [{ after: 20 }] });
      await world.as('platform-1').approve(id, plan);
      await world.reaches(id, 'stale');

      await world.carryOut(keep);
      await world.clusterBecomes({
        drifted: false,
        spec: poolPatch({ maximum: 20 }),
      });
    });

    it('are logged, with each period in which the target was not observed', async () => {
      const world = await startWorld(databaseId, {
        garden: { existingShoots: true },
      });
      const targetEvents = async () =>
        (await world.auditEvents('slipway'))
          .map(entry => entry.event)
          .filter(event => event.startsWith('target.'));
      await eventually(async () =>
        expect(await targetEvents()).toEqual(['target.first-observed']),
      );
      await world.replica.stop();
      await world.createShoot('shop');
      await world.restart();
      await world.clusterBecomes({ status: { phase: 'ready' } });
      await world.deleteShoot('shop');

      await eventually(async () =>
        expect(
          (await world.auditEvents('outside')).map(entry => [
            entry.event,
            entry.cluster,
          ]),
        ).toEqual([
          ['cluster.created', 'garden/shop'],
          ['cluster.deleted', 'garden/shop'],
        ]),
      );
      expect(await targetEvents()).toContain('target.unobserved');
    });
  },
);
