import {
  findingsOf,
  keepDriftAction,
  patchUndoing,
} from '@slipway/plugin-cluster-common';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { merge } from 'lodash';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import {
  ask,
  poolPatch,
  shootSpec,
  shop,
  startWorld,
} from '../__testUtils__/startWorld';

const scale = (maximum: number) =>
  ask('update', { patch: poolPatch({ maximum }) });

describe.each(databases.eachSupportedId())(
  'requests about an existing cluster on %s',
  databaseId => {
    async function worldWithShop() {
      const world = await startWorld(databaseId);
      await world.carryOut();
      return world;
    }

    it('are refused with the cause, and store nothing', async () => {
      const world = await worldWithShop();
      await world.createShoot('found');
      await world.clusterBecomes({ managed: false }, 'found');
      const cases = [
        ['other-developer', scale(3), 403, 'owner-not-allowed'],
        [
          'other-developer',
          ask('update', { owner: 'team-b' }),
          403,
          'owner-not-allowed',
        ],
        ['other-developer', ask('delete'), 403, 'owner-not-allowed'],
        [
          'developer',
          ask('adopt', { name: 'found', owner: 'team-b' }),
          403,
          'owner-not-allowed',
        ],
        [
          'developer',
          ask('delete', { name: 'nothing' }),
          404,
          'cluster-unknown',
        ],
        [
          'platform-1',
          ask('delete', { name: 'found' }),
          409,
          'cluster-unmanaged',
        ],
        ['developer', ask('adopt'), 409, 'cluster-managed'],
        ['developer', scale(2), 400, 'no-change'],
        [
          'developer',
          ask('update', { owner: 'team-a', patch: {}, expiresAt: null }),
          400,
          'no-change',
        ],
        ['developer', ask('update', { owner: 'nobody' }), 400, 'owner-unknown'],
        [
          'developer',
          ask('update', { expiresAt: '2020-01-01T00:00:00Z' }),
          400,
          'end-date-past',
        ],
        [
          'developer',
          ask('update', { action: 'reconcile' }),
          400,
          'action-unknown',
        ],
        ['developer', ask('operate'), 400, 'field-missing'],
        ['developer', ask('delete', { patch: {} }), 400, 'field-unused'],
      ] as const;
      for (const [user, request, status, code] of cases) {
        const error = await world
          .as(user)
          .createRequest(request)
          .catch(refusal => refusal);
        const codes = findingsOf(error)
          .filter(finding => finding.severity === 'error')
          .map(finding => finding.code);
        expect({ request, status: error.statusCode, codes }).toEqual({
          request,
          status,
          codes: [code],
        });
      }
      expect(await world.as('developer').listRequests()).toMatchObject({
        totalItems: 1,
      });
    });

    it('hand a cluster over only with the vote of the other team, and without a task', async () => {
      const world = await worldWithShop();
      const id = await world.approved(ask('update', { owner: 'team-b' }));
      const { state, plan, can, unmetReviews } = await world
        .as('platform-2')
        .getRequest(id);
      expect([state, can.approve.allowed]).toEqual(['pending', false]);
      expect(unmetReviews).toEqual([
        {
          groups: ['group:default/team-b'],
          votes: 1,
          people: ['user:default/other-developer'],
        },
      ]);
      expect(
        (await world.as('other-developer').listRequests({ view: 'waiting' }))
          .totalItems,
      ).toBe(1);
      expect(
        (await world.as('platform-2').listRequests({ view: 'waiting' }))
          .totalItems,
      ).toBe(0);

      await world.as('other-developer').approve(id, plan);
      expect(
        (await world.reaches(id, 'succeeded')).steps.map(step => step.state),
      ).toEqual(['skipped', 'skipped']);
      expect(world.tasks).toHaveLength(1);
      expect(await world.as('developer').getCluster(shop)).toMatchObject({
        owner: 'group:default/team-b',
        can: { change: { allowed: false }, access: { allowed: false } },
      });
    });

    it('go stale on an outside edit to the same field, and keep one to another', async () => {
      const world = await worldWithShop();
      const first = await world.as('developer').createRequest(scale(3));
      await world.editShoot('shop', poolPatch({ maximum: 5 }));
      await world.as('platform-1').approve(first.id, first.plan);
      await world.reaches(first.id, 'stale');

      const second = await world.as('developer').createRequest(scale(3));
      await world.editShoot('shop', poolPatch({ minimum: 2 }));
      await world.as('platform-1').approve(second.id, second.plan);
      await world.runSteps(second.id);
      await world.reaches(second.id, 'succeeded');
      expect((await world.shoots())[0].spec.provider.workers).toMatchObject([
        { minimum: 2, maximum: 3 },
      ]);
      await world.clusterBecomes({
        drift: [
          { path: 'spec.provider.workers[0].minimum', before: 1, after: 2 },
        ],
      });
    });

    it('set an end date beside a patch that changes nothing', async () => {
      const world = await worldWithShop();
      const expiresAt = '2099-01-01T00:00:00.000Z';
      await world.carryOut({ ...scale(2), expiresAt });
      await world.clusterBecomes({ expiresAt });
    });

    it('cannot relabel a cluster whose spec says production', async () => {
      const world = await worldWithShop();
      await world.editShoot('shop', { spec: { purpose: 'production' } });
      await world.clusterBecomes({ drifted: true });
      await world.carryOut(ask('update', { action: keepDriftAction }));
      expect(
        await world
          .as('developer')
          .plan(ask('update', { environment: 'development' })),
      ).toMatchObject({
        environment: 'production',
        findings: [{ code: 'no-change' }, { code: 'environment-overruled' }],
      });
    });

    it('take a copy of a cluster, mark and all, for a stranger', async () => {
      const world = await worldWithShop();
      const [{ metadata }] = await world.shoots();
      await world.deleteShoot('shop');
      await world.clusterBecomes({ status: { phase: 'missing' } });
      const annotations = {
        'slipway.io/cluster-id': metadata.annotations['slipway.io/cluster-id'],
      };
      await world.kubernetes.create(
        merge(world.shootHeader('shop'), shootSpec(), {
          metadata: { annotations },
        }),
      );
      await world.clusterBecomes({
        status: {
          phase: 'missing',
          message: expect.stringContaining('did not make'),
        },
      });

      await world.carryOut(ask('delete'));
      expect(
        (await world.shoots()).map(shoot => shoot.metadata.deletionTimestamp),
      ).toEqual([undefined]);
    });

    it('report an outside deletion that follows a failed delete', async () => {
      const world = await worldWithShop();
      const id = await world.approved(ask('delete'));
      await world.runStep(id, gardenerSteps.verify.id);
      await world.runStep(id, gardenerSteps.confirmDeletion.id);
      world.garden.setFaults({ status: 403 });
      expect(await world.runStep(id, gardenerSteps.delete.id)).toMatchObject({
        state: 'failed',
      });
      world.garden.setFaults({});
      await world.deleteShoot('shop');
      await world.clusterBecomes({ status: { phase: 'missing' } });
      expect(world.titlesSentTo('group:default/team-a')).toContain(
        'Approval needed: delete garden/shop',
      );
    });

    it('account for their own write after a cancel, and not for later edits to the same pool', async () => {
      const world = await worldWithShop();
      const [pool] = shootSpec().spec.provider.workers;
      world.garden.setFaults({ stallShoots: ['shop'] });
      const id = await world.approved(
        ask('update', { patch: poolPatch({ ...pool, name: 'more' }) }),
      );
      await world.runSteps(id);
      await world.as('developer').cancel(id);
      await world.clusterBecomes({ status: { pools: [{}, { max: 2 }] } });
      await world.editShoot('shop', poolPatch({ name: 'more', maximum: 9 }));
      await world.clusterBecomes({ status: { pools: [{}, { max: 9 }] } });
      expect(await world.auditEvents('outside')).toMatchObject([
        { details: { changes: [{ before: 2, after: 9 }] } },
      ]);
    });

    it('replace an open request in one step', async () => {
      const world = await worldWithShop();
      const open = await world.approved(scale(3));
      await world.reaches(open, 'running');
      await expect(
        world.as('developer').createRequest(scale(4)),
      ).rejects.toMatchObject({ statusCode: 409 });
      await expect(
        world.as('developer').createRequest({ ...scale(2), replaces: open }),
      ).rejects.toMatchObject({ statusCode: 400 });
      await world.reaches(open, 'running');

      const { plan } = await world.carryOut({ ...scale(4), replaces: open });
      expect((await world.reaches(open, 'cancelled')).message).toMatch(
        /^Replaced/,
      );
      await world.carryOut(
        ask('update', { patch: patchUndoing(plan.changes) }),
      );
      expect((await world.shoots())[0].spec.provider.workers).toMatchObject([
        { maximum: 2 },
      ]);
    });

    it('adopt a cluster for a team, and release it untouched', async () => {
      const world = await startWorld(databaseId);
      await world.createShoot('shop');
      await world.clusterBecomes({
        status: { phase: 'ready' },
        can: { adopt: { allowed: true } },
      });
      const expiresAt = '2099-01-01T00:00:00.000Z';
      await world.carryOut(ask('adopt', { environment: 'staging', expiresAt }));
      await world.clusterBecomes({
        managed: true,
        owner: 'group:default/team-a',
        environment: 'staging',
        expiresAt,
        drift: [],
      });

      const shoots = await world.shoots();
      await world.carryOut(ask('release'));
      const cluster = await world.as('developer').getCluster(shop);
      expect([cluster.managed, cluster.owner, cluster.expiresAt]).toEqual([
        false,
        'group:default/platform',
        undefined,
      ]);
      expect(await world.shoots()).toEqual(shoots);
    });

    it('delete a cluster, naming what depends on it, and keep its history', async () => {
      const world = await worldWithShop();
      const { plan } = await world.carryOut(ask('delete'));
      expect(plan).toMatchObject({
        disruption: 'destructive',
        dependents: ['component:default/storefront'],
      });
      expect(await world.shoots()).toEqual([]);
      await expect(
        world.as('developer').getCluster(shop),
      ).rejects.toMatchObject({ statusCode: 404 });
      expect(await world.as('developer').listRequests(shop)).toMatchObject({
        totalItems: 2,
      });
      expect(await world.auditEvents('outside')).toEqual([]);
    });

    it.each(['delete', 'release'] as const)(
      'clear a missing cluster with a %s',
      async operation => {
        const world = await worldWithShop();
        await world.deleteShoot('shop');
        await world.clusterBecomes({ status: { phase: 'missing' } });
        await eventually(() =>
          expect(world.titlesSentTo('group:default/team-a')).toContain(
            'Missing: garden/shop',
          ),
        );
        await world.carryOut(ask(operation));
        expect(await world.as('developer').listClusters()).toMatchObject({
          totalItems: 0,
        });
      },
    );
  },
);
