import { findingsOf } from '@slipway/plugin-cluster-common';
import { eventually } from '../../harness/eventually';
import type { RealGarden } from '../../harness/garden';
import type { Portal } from '../../harness/portal';
import { whenClosed } from '../../harness/requests';
import { runbookShootSpec, runbookTerraform } from '../../harness/runbook';
import type { Session } from '../../harness/session';
import { site } from './site';

let older: RealGarden;
let portal: Portal;
let developer: Session;
let approver: Session;

beforeAll(() => {
  ({ older, portal } = site);
  ({ developer, approver } = site.team);
});

async function importIntent(target: string, text = runbookTerraform()) {
  const { items } = await developer.cluster.importText({ text, target });
  const [{ name, spec }] = items;
  return { operation: 'create' as const, target, name, spec };
}

async function fileRequest(name: string, requester = developer) {
  const intent = await importIntent('older');
  return requester.cluster.createRequest({ ...intent, name });
}

async function notificationsAbout(session: Session, id: string) {
  return (await session.notifications()).filter(notification =>
    notification.payload.link?.endsWith(`/cluster-requests/${id}`),
  );
}

it("prints each target's project at start-up", async () => {
  await eventually(async () => {
    expect(portal.output()).toMatch(/older.*ma-24/);
    expect(portal.output()).toMatch(/newer.*demo/);
  });
});

describe("the runbook's Terraform file", () => {
  it('becomes that Shoot once it is approved, and not before', async () => {
    const intent = await importIntent('older');
    const { id, state, plan } = await developer.cluster.createRequest(intent);
    expect(state).toBe('pending');
    expect(await older.shoots.named('terraform-test')).toEqual([]);

    await approver.cluster.approve(id, { digest: plan.digest });

    const request = await whenClosed(developer, id);
    expect(request).toMatchObject({
      state: 'succeeded',
      steps: [
        { id: 'cluster:gardener:verify', state: 'succeeded' },
        { id: 'cluster:gardener:apply', state: 'succeeded' },
      ],
    });
    expect(request.steps.filter(step => step.log.length === 0)).toEqual([]);
    expect(await older.shoots.named('terraform-test')).toMatchObject([
      { spec: runbookShootSpec() },
    ]);
    expect(await developer.cluster.getCluster(intent)).toMatchObject({
      managed: true,
      owner: 'group:default/team-a',
      status: { phase: 'ready', version: '1.27.5' },
    });
  });

  it('is told of the field that Gardener v1.149 has removed', async () => {
    const plan = await developer.cluster.plan(await importIntent('newer'));

    expect(plan.findings).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        path: 'spec.kubernetes.enableStaticTokenKubeconfig',
      }),
    );
  });

  it('is refused with a machine type that does not exist, naming those that do', async () => {
    const text = runbookTerraform().replace('SCS-2V:4:100', 'SCS-1V:2:100');
    const intent = { ...(await importIntent('older', text)), name: 'tiny' };
    const finding = expect.objectContaining({
      severity: 'error',
      path: 'spec.provider.workers[0].machine.type',
      message: expect.stringContaining('SCS-2V:4:100'),
    });

    const plan = await developer.cluster.plan(intent);
    const refusal = await developer.cluster.createRequest(intent).catch(e => e);

    expect(plan.findings).toContainEqual(finding);
    expect(refusal.statusCode).toBe(400);
    expect(findingsOf(refusal)).toContainEqual(finding);
    const stored = await developer.cluster.listRequests({ name: 'tiny' });
    expect(stored.items).toEqual([]);
  });
});

describe('the approval gate', () => {
  async function expectUntouched({ id, name }: { id: string; name: string }) {
    const request = await developer.cluster.getRequest(id);
    expect(request).toMatchObject({ state: 'pending', votes: [] });
    expect(request.steps.filter(step => step.state !== 'waiting')).toEqual([]);
    expect(await older.shoots.named(name)).toEqual([]);
  }

  it.each([
    { who: 'the requester', by: 'developer', of: 'developer', name: 'own' },
    {
      who: 'the requester, even an approver',
      by: 'platform-1',
      of: 'platform-1',
      name: 'own-too',
    },
    {
      who: 'someone who is no approver',
      by: 'other-developer',
      of: 'developer',
      name: 'outsider',
    },
  ] as const)('refuses the vote of $who', async ({ by, of, name }) => {
    const request = await fileRequest(name, await portal.signIn(of));
    const voter = await portal.signIn(by);

    await expect(
      voter.cluster.approve(request.id, { digest: request.plan.digest }),
    ).rejects.toMatchObject({ statusCode: 403 });
    await expectUntouched(request);
  });

  it('refuses a vote that names the digest of another plan', async () => {
    const request = await fileRequest('digest');
    const other = await developer.cluster.plan({
      ...request.intent,
      name: 'another',
    });

    await expect(
      approver.cluster.approve(request.id, { digest: other.digest }),
    ).rejects.toMatchObject({ statusCode: 409 });
    await expectUntouched(request);
  });

  it("refuses an order in another team's name", async () => {
    const intent = { ...(await importIntent('older')), name: 'theirs' };

    await expect(
      developer.cluster.createRequest({
        ...intent,
        owner: 'group:default/team-b',
      }),
    ).rejects.toMatchObject({ statusCode: 403 });
    const stored = await approver.cluster.listRequests({ name: 'theirs' });
    expect(stored.items).toEqual([]);
  });

  it.each(['developer', 'platform-1'] as const)(
    'changes nothing when %s starts the run template by hand',
    async user => {
      const request = await fileRequest(`by-${user}`);
      const session = await portal.signIn(user);

      const task = await session.api<any>('/scaffolder/v2/tasks', {
        templateRef: 'template:default/cluster-gardener-create-run',
        values: { requestId: request.id },
      });

      await eventually(async () =>
        expect(
          await session.api(`/scaffolder/v2/tasks/${task.id}`),
        ).toMatchObject({ status: 'failed' }),
      );
      await expectUntouched(request);
    },
  );
});

it('notifies the approvers of a request, and the requester of the answer', async () => {
  const { id } = await fileRequest('noted');
  for (const user of ['platform-1', 'platform-2'] as const) {
    const session = await portal.signIn(user);
    await eventually(async () =>
      expect(await notificationsAbout(session, id)).toHaveLength(1),
    );
  }

  await approver.cluster.reject(id, { comment: 'Use the shared cluster.' });

  await eventually(async () =>
    expect(await notificationsAbout(developer, id)).toMatchObject([
      { payload: { title: 'Rejected: create older/noted' } },
    ]),
  );
  const bystander = await portal.signIn('other-developer');
  expect(await notificationsAbout(bystander, id)).toEqual([]);
});

it('lists a Shoot that was made elsewhere as discovered', async () => {
  await older.shoots.create('elsewhere', runbookShootSpec());

  await eventually(async () => {
    const { items } = await developer.cluster.listClusters({ q: 'elsewhere' });
    expect(items).toMatchObject([
      {
        target: 'older',
        managed: false,
        owner: 'group:default/platform',
        status: { phase: 'ready', health: 'healthy' },
      },
    ]);
  });
});

it('keeps a catalog entity with the owner, which a change of status leaves alone', async () => {
  const entityOf = (name: string) =>
    eventually(() =>
      developer.api<any>(`/catalog/entities/by-name/resource/older/${name}`),
    );
  const request = await fileRequest('listed');
  await approver.cluster.approve(request.id, { digest: request.plan.digest });
  await whenClosed(developer, request.id);
  const before = await entityOf('listed');
  expect(before.spec.type).toBe('kubernetes-cluster');
  expect(before.relations).toContainEqual(
    expect.objectContaining({
      type: 'ownedBy',
      targetRef: 'group:default/team-a',
    }),
  );

  await older.shoots.patch('listed', {
    spec: { hibernation: { enabled: true } },
  });
  await eventually(async () => {
    const { status } = await developer.cluster.getCluster(request);
    expect(status.phase).toBe('hibernated');
  });
  // Once a later cluster is in the catalog, an earlier write would be there too.
  await older.shoots.create('later', runbookShootSpec());
  await entityOf('later');

  expect((await entityOf('listed')).metadata.etag).toBe(before.metadata.etag);
});
