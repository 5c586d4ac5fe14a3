import { AuthorizeResult } from '@backstage/plugin-permission-common';
import type { PermissionRuleset } from '@backstage/plugin-permission-node';
import { clusterReadPermission } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { z } from 'zod';
import { databases } from '../__testUtils__/databases';
import { decodeCursor, readPage } from '../database/cursor';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from './conditions';
import { Grants } from './Grants';
import { type ClusterFilter, clusterRules, type ClusterSubject } from './rules';

const ruleset = {
  getRuleByName: (name: string) =>
    Object.values(clusterRules).find(rule => rule.name === name),
} as PermissionRuleset<ClusterSubject, ClusterFilter>;

const owners = ['group:default/a', 'group:default/b', "group:default/c'--"];
const targets = ['east', 'west'];
const providers = ['gardener', 'other'];
const places = targets.flatMap(target =>
  providers.map(provider => ({ target, provider })),
);
const rows = places
  .flatMap(place =>
    [...owners, 'group:default/unnamed', null].flatMap(owner =>
      [owners[0], null].map(next_owner => ({ ...place, owner, next_owner })),
    ),
  )
  .map((row, id) => ({ ...row, id }));

const someOf = (values: string[]) =>
  fc.subarray([...values, values[0].toUpperCase(), 'unknown']);
const { tree: conditionTrees } = fc.letrec<{ tree: any }>(tie => {
  const parts = fc.array(tie('tree'), { minLength: 1, maxLength: 3 });
  return {
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(
        someOf(owners).map(claims => clusterConditions.isOwner({ claims })),
        someOf(targets).map(some =>
          clusterConditions.hasTarget({ targets: some }),
        ),
        someOf(providers).map(some =>
          clusterConditions.hasProvider({ providers: some }),
        ),
      ),
      parts.map(allOf => ({ allOf })),
      parts.map(anyOf => ({ anyOf })),
      tie('tree').map(not => ({ not })),
    ),
  };
});
const anyGrants = fc
  .oneof(
    {
      weight: 20,
      arbitrary: conditionTrees.map(tree =>
        createClusterConditionalDecision(clusterReadPermission, tree),
      ),
    },
    fc.constantFrom(
      { result: AuthorizeResult.ALLOW as const },
      { result: AuthorizeResult.DENY as const },
    ),
  )
  .map(read => new Grants({ read }, ruleset));

it("allows a target if it allows any owner's clusters there", () => {
  fc.assert(
    fc.property(anyGrants, fc.constantFrom(...places), (grants, place) => {
      expect(!grants.objectionOnTarget('read', place)).toBe(
        [...owners, 'unknown', 'group:default/unnamed'].some(
          owner => !grants.objection('read', { ...place, owners: [owner] }),
        ),
      );
    }),
    { seed: 7, numRuns: 200 },
  );
});

it.each(databases.eachSupportedId())(
  'pages and counts exactly the rows that the rules allow, on %s',
  async databaseId => {
    const knex = await databases.init(databaseId);
    await knex.schema.createTable('things', table => {
      table.integer('id');
      for (const column of ['target', 'provider', 'owner', 'next_owner']) {
        table.text(column);
      }
    });
    await knex('things').insert(rows);

    await fc.assert(
      fc.asyncProperty(
        anyGrants,
        fc.integer({ min: 3, max: 20 }),
        async (grants, limit) => {
          // The list's own filter, which no `anyOf` may widen.
          const own = knex('things').whereNot({ id: 0 });
          const expected = rows
            .filter(
              ({ id, target, provider, owner, next_owner }) =>
                id !== 0 &&
                !grants.objection('read', {
                  target,
                  provider,
                  owners: [owner, next_owner].filter(group => group !== null),
                }),
            )
            .map(({ id }) => id);
          const matching = grants.narrow('read', own, {
            owner: ['owner', 'next_owner'],
          });

          const listed: number[] = [];
          let cursor: string | undefined;
          do {
            const after = cursor ? decodeCursor(cursor, z.number()) : -1;
            const page = await readPage<{ id: number }>({
              matching,
              following: query => query.where('id', '>', after).orderBy('id'),
              positionOf: ({ id }) => id,
              limit,
            });
            expect(page.totalItems).toBe(expected.length);
            expect(page.items).toHaveLength(
              Math.min(limit, expected.length - listed.length),
            );
            listed.push(...page.items.map(({ id }) => id));
            cursor = page.pageInfo.nextCursor;
          } while (cursor);
          expect(listed).toEqual(expected);
        },
      ),
      { seed: 7, numRuns: 200 },
    );
  },
);
