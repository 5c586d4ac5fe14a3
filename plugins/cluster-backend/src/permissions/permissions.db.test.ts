import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import { clusterReadPermission } from '@slipway/plugin-cluster-common';
import { databases } from '../__testUtils__/databases';
import { shop, startWorld } from '../__testUtils__/startWorld';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from './conditions';

const only = (
  conditions: Parameters<typeof createClusterConditionalDecision>[1],
) => createClusterConditionalDecision(clusterReadPermission, conditions);
const ownedBy = (group: string) =>
  only(clusterConditions.isOwner({ claims: [`group:default/${group}`] }));
const refusal = (text: string) => ({
  statusCode: 403,
  body: { error: { message: expect.stringContaining(text) } },
});
const lacking = (text: string) => ({
  allowed: false,
  reason: expect.stringContaining(text),
});

describe.each(databases.eachSupportedId())(
  'a permission policy on %s',
  databaseId => {
    it('narrows clusters and targets, and gives the reason for each button', async () => {
      let decisions: Record<string, PolicyDecision> = {};
      const policy = createServiceFactory({
        service: coreServices.permissions,
        deps: {},
        factory: () =>
          mockServices.permissions.mock({
            authorizeConditional: async queries =>
              queries.map(
                ({ permission }) =>
                  decisions[permission.name] ?? {
                    result: AuthorizeResult.ALLOW,
                  },
              ),
          }),
      });
      const world = await startWorld(databaseId, {
        services: [policy],
        cluster: { budgets: [{ owner: 'team-b', clusters: 0 }] },
      });
      await world.carryOut();
      await world.createShoot('found');
      const found = await world.clusterBecomes({ managed: false }, 'found');
      const developer = world.as('developer');

      decisions = { 'cluster.read': ownedBy('team-a') };
      expect(await developer.listClusters({ limit: 1 })).toEqual({
        items: [expect.objectContaining(shop)],
        totalItems: 1,
        pageInfo: {},
      });
      expect(await developer.listTargets()).toHaveLength(1);
      expect(
        await developer.plan({ operation: 'update', ...shop, owner: 'team-b' }),
      ).toMatchObject({
        budgets: [],
        findings: [
          {
            message:
              'The budget of group:default/team-b has no room for this cluster.',
          },
        ],
      });
      for (const read of [
        'getCluster',
        'getOutlook',
        'exportCluster',
      ] as const) {
        await developer[read](shop);
        await expect(developer[read](found)).rejects.toMatchObject(
          refusal('cluster.read for this cluster'),
        );
      }

      decisions = {
        'cluster.read': only({
          not: clusterConditions.hasTarget({ targets: ['garden'] }),
        }),
      };
      expect(await developer.listTargets()).toEqual([]);
      await expect(developer.getTargetOptions('garden')).rejects.toMatchObject(
        refusal('cluster.read on the target garden'),
      );

      // An adoption is judged by its new owner.
      decisions = { 'cluster.request': ownedBy('team-a') };
      expect((await developer.getCluster(found)).can.adopt.allowed).toBe(true);
      expect(
        (await world.as('platform-1').getCluster(found)).can.adopt.allowed,
      ).toBe(true);
      expect(
        (await world.as('other-developer').getCluster(found)).can.adopt,
      ).toEqual(lacking('cluster.request'));

      decisions = {
        'cluster.request': ownedBy('team-b'),
        'cluster.credentials': ownedBy('team-b'),
      };
      expect((await developer.getCluster(shop)).can).toMatchObject({
        change: lacking('cluster.request for this cluster'),
        access: lacking('cluster.credentials for this cluster'),
      });
      await expect(
        developer.getKubeconfig(shop, { role: 'viewer' }),
      ).rejects.toMatchObject(refusal('cluster.credentials'));
      expect(
        (await world.auditEvents('user:default/developer')).at(-1),
      ).toMatchObject({
        event: 'refusal',
        message: expect.stringContaining('cluster.credentials'),
        owner: 'group:default/team-a',
        provider: 'gardener',
        environment: 'development',
      });

      await world.restart({ targets: { garden: { environment: 'staging' } } });
      expect(await world.as('developer').listTargets()).toMatchObject([
        { environment: 'staging' },
      ]);
    });
  },
);
