import {
  createMockDirectory,
  mockServices,
} from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { parse } from 'csv-parse/sync';
import { databases, openDatabase } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, startWorld } from '../__testUtils__/startWorld';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '../permissions/conditions';
import { verifyAudit } from './verifier/command';

const folder = createMockDirectory();
const teamA = 'group:default/team-a';
const platform = 'group:default/platform';

/** `teammate` audits team A's clusters, `other-developer` none, and the rest all. */
const permissions = mockServices.permissions.mock({
  authorizeConditional: async (queries, { credentials }: any) =>
    queries.map(({ permission }: any) => {
      const user = credentials.principal.userEntityRef;
      if (permission.name !== 'cluster.audit') {
        return { result: AuthorizeResult.ALLOW };
      }
      if (user.endsWith('/teammate')) {
        return createClusterConditionalDecision(
          permission,
          clusterConditions.isOwner({ claims: [teamA] }),
        );
      }
      return user.endsWith('/other-developer')
        ? { result: AuthorizeResult.DENY }
        : { result: AuthorizeResult.ALLOW };
    }),
});
const { authorizeConditional } = permissions;
const policy = authorizeConditional.getMockImplementation();
beforeEach(() => authorizeConditional.mockImplementation(policy));

async function csvOf(download: Promise<Response>) {
  return parse<any>(await (await download).text(), { columns: true });
}

describe.each(databases.eachSupportedId())(
  'the audit routes on %s',
  databaseId => {
    it('report each change by what allowed it, to those who may see it', async () => {
      const world = await startWorld(databaseId, {
        services: [permissions.factory],
        cluster: {
          emergencyGroup: platform,
          targets: { garden: { allow: { secrets: ['my-openstack-secret'] } } },
          policy: {
            demos: { when: 'request.name == "demo"', effect: 'approve' },
          },
        },
      });
      const [developer, auditor] = ['developer', 'platform-2'].map(world.as);
      await eventually(async () =>
        expect(await world.auditEvents('slipway')).toContainEqual(
          expect.objectContaining({ event: 'target.first-observed' }),
        ),
      );
      const voted = await developer.cancel(
        await world.approved(order({ environment: 'production' })),
      );
      await developer.createRequest(order({ name: 'demo' }));
      const urgent = await world
        .as('other-developer')
        .createRequest(order({ name: 'urgent' }));
      await world.as('platform-1').runAsEmergency(urgent.id, {
        digest: urgent.plan.digest,
        reason: 'The shop is down.',
      });
      await auditor.reviewEmergency(urgent.id, { comment: 'It was.' });
      await world.createShoot('stray');

      const totals = { approved: 1, automatic: 1, emergency: 1, outside: 1 };
      const report = await eventually(async () => {
        const answer = await auditor.getAuditReport();
        expect(answer.totals).toEqual(totals);
        return answer;
      });
      expect(report.items).toMatchObject([
        {
          kind: 'outside',
          cluster: 'garden/stray',
          owner: platform,
          environment: 'development',
          summary: 'Created outside Slipway.',
          approvers: [],
        },
        {
          kind: 'emergency',
          approvers: [{ user: 'user:default/platform-1' }],
          reviewedBy: 'user:default/platform-2',
        },
        { kind: 'automatic', rules: ['demos'], approvers: [] },
        {
          kind: 'approved',
          cluster: 'garden/shop',
          environment: 'production',
          summary: expect.stringContaining(voted.plan.changes[0].description),
          requestId: voted.id,
          requester: 'user:default/developer',
          digest: voted.plan.digest,
          approvers: [{ user: 'user:default/platform-1', groups: [platform] }],
          state: 'cancelled',
        },
      ]);
      expect(await auditor.getAuditReport({ kind: 'outside' })).toMatchObject({
        items: [{ kind: 'outside' }],
        totalItems: 1,
        totals,
      });
      expect(
        await csvOf(auditor.downloadAuditReport({ environment: 'production' })),
      ).toMatchObject([
        {
          Kind: 'approved',
          Approvers: `user:default/platform-1 (${platform})`,
        },
      ]);

      const teammate = world.as('teammate');
      expect(await teammate.getAuditReport({ limit: 1 })).toMatchObject({
        items: [{ cluster: 'garden/demo' }],
        totalItems: 2,
        totals: { ...totals, emergency: 0, outside: 0 },
      });
      expect(await csvOf(teammate.downloadAuditReport())).toHaveLength(2);
      const visible = await csvOf(teammate.downloadAuditEntries());
      expect(new Set(visible.map(row => row.Owner))).toEqual(new Set([teamA]));
      expect(await teammate.verifyAudit()).toMatchObject({ ok: true });
      await expect(teammate.downloadAuditLog()).rejects.toMatchObject({
        statusCode: 403,
      });
      expect(await world.auditEvents('user:default/teammate')).toMatchObject([
        { event: 'refusal' },
      ]);

      for (const method of [
        'listAuditEntries',
        'getAuditReport',
        'verifyAudit',
        'downloadAuditEntries',
        'downloadAuditReport',
        'downloadAuditLog',
        'downloadAuditKeys',
      ]) {
        await expect(
          world.as('other-developer')[method](),
        ).rejects.toMatchObject({ statusCode: 403 });
      }
    });

    it('filter, page and export the entries', async () => {
      const auditorService = mockServices.auditor.mock();
      const world = await startWorld(databaseId, {
        services: [auditorService.factory],
      });
      const client = world.as('developer');
      const database = await openDatabase(world.knex);
      // Nobody is to be notified of what follows.
      await world.knex('log_cursors').update({ sequence: 2000 });
      await database.transaction(async tx => {
        for (let index = 0; index < 1100; index++) {
          tx.audit({
            actor: index < 3 ? 'user:default/teammate' : 'task:7',
            event: ['test.one', 'test.two', 'test', 'tests'][index % 4],
            message: '=1+1',
            cluster: index < 5 ? 'far/shop' : 'far/till',
            environment: index < 7 ? 'production' : 'development',
            requestId: index < 9 ? 'first' : undefined,
          });
        }
      });

      const first = await client.listAuditEntries({ target: 'far', limit: 2 });
      const { at, sequence } = first.items[1];
      const second = await client.listAuditEntries({
        target: 'far',
        cursor: first.pageInfo.nextCursor,
      });
      expect(second.items[0].sequence).toBe(sequence - 1);
      const counts = [
        [{ actor: ' Teammate ' }, 3],
        [{ actor: 'user:default/teammate' }, 3],
        [{ name: 'Shop' }, 5],
        [{ environment: 'production' }, 7],
        [{ requestId: 'first' }, 9],
        [{ event: 'test' }, 825],
        [{ event: 'test.one' }, 275],
        [{ event: 'te%' }, 0],
        [{ from: at }, 1100],
        [{ until: at }, 0],
        [{ from: at.replace('Z', '-01:00') }, 0],
        [{ until: at.replace('Z', '-01:00') }, 1100],
      ] as const;
      for (const [filter, count] of counts) {
        const page = await client.listAuditEntries({
          ...filter,
          target: 'far',
        });
        expect([filter, page.totalItems]).toEqual([filter, count]);
      }
      for (const query of ['from=yesterday', 'cursor=OTk5OTk5OTk5OTk5']) {
        expect((await world.fetch(`/audit/entries?${query}`)).status).toBe(400);
      }

      const rows = await csvOf(client.downloadAuditEntries({ target: 'far' }));
      expect(new Set(rows.map(row => row.Entry)).size).toBe(1100);
      expect(rows[0]).toMatchObject({ Message: "'=1+1" });

      const [[timed]] = await eventually(async () => {
        expect(auditorService.createEvent).toHaveBeenCalled();
        return auditorService.createEvent.mock.calls;
      });
      expect(timed.severityLevel).toBe('medium');
      const download = await client.downloadAuditLog();
      expect(download.headers.get('content-disposition')).toMatch(
        /^attachment; filename="slipway-audit-\d+\.jsonl"$/,
      );
      const log = await download.text();
      expect(log).toMatch(/"user:default\/developer".*"audit.exported"/);
      folder.setContent({
        log,
        key: await (await client.downloadAuditKeys()).text(),
        kept: JSON.stringify(timed),
      });
      expect(
        await verifyAudit([
          folder.resolve('log'),
          `--key=${folder.resolve('key')}`,
          `--checkpoint=${folder.resolve('kept')}`,
        ]),
      ).toMatchObject({ exitCode: 0 });

      // In the second batch, so that the download is under way when it fails.
      await world
        .knex('audit_entries')
        .where({ sequence: sequence - 1050 })
        .update({ text: 'unreadable' });
      const broken = await client.downloadAuditEntries();
      await expect(broken.text()).rejects.toThrow('terminated');
    });
  },
);
