import type { ClusterRef } from '@slipway/plugin-cluster-common';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import { parse } from 'yaml';
import { eventually } from '../../harness/eventually';
import { deletionConfirmation } from '../../harness/gardenAccess';
import type { Portal } from '../../harness/portal';
import type { Relay } from '../../harness/relay';
import { whenClosed } from '../../harness/requests';
import { runbookShootSpec } from '../../harness/runbook';
import type { Shoots } from '../../harness/Shoots';
import type { Team } from '../../harness/Team';
import { noticeMs, site } from './site';

const confirmed = { [deletionConfirmation]: 'true' };

// Each test has a cluster of its own, so they run side by side.
let shoots: Shoots;
let network: Relay;
let portal: Portal;
let team: Team;

beforeAll(() => {
  ({ network, portal, team } = site);
  shoots = site.older.shoots;
});

const entityPath = ({ target, name }: ClusterRef) =>
  `/catalog/entities/by-name/resource/${target}/${name}`;

function whenEntityHas(cluster: ClusterRef, type: string, targetRef: string) {
  return eventually(async () =>
    expect(
      (await team.developer.api<any>(entityPath(cluster))).relations,
    ).toContainEqual(expect.objectContaining({ type, targetRef })),
  );
}

function whenGone(cluster: ClusterRef) {
  return eventually(async () => {
    const page = await team.developer.fetch(
      `/cluster/clusters/${cluster.target}/${cluster.name}`,
    );
    const entity = await team.developer.fetch(entityPath(cluster));
    expect([page.status, entity.status]).toEqual([404, 404]);
  });
}

function whenTold(title: string) {
  return eventually(async () => {
    const told = (await team.developer.notifications()).filter(
      ({ payload }) => payload.title === title,
    );
    expect(told).toHaveLength(1);
    return told[0];
  });
}

it.concurrent(
  'hands a cluster over once an approver and the receiving team have voted',
  async () => {
    const cluster = await team.order('older', 'handed');
    const receiver = await portal.signIn('other-developer');
    const owner = 'group:default/team-b';

    const request = await team.file(cluster, { operation: 'update', owner });
    expect(await team.approve(request)).toMatchObject({
      state: 'pending',
      unmetReviews: [{ groups: [owner] }],
    });
    await receiver.cluster.approve(request.id, { digest: request.plan.digest });
    await team.whenSucceeded(request);

    await whenEntityHas(cluster, 'ownedBy', owner);
    expect(await receiver.cluster.getCluster(cluster)).toMatchObject({
      owner,
      can: { change: { allowed: true } },
    });
    await expect(
      team.file(cluster, { operation: 'delete' }),
    ).rejects.toMatchObject({ statusCode: 403 });
  },
);

it.concurrent(
  "adopts a Shoot, changing nothing but Slipway's mark",
  async () => {
    const cluster = { target: 'older', name: 'adopted' };
    await shoots.create('adopted', runbookShootSpec(), {
      'example.org/note': 'kept',
    });
    const before = await shoots.settled('adopted');
    await team.whenShown(cluster, { managed: false });

    await team.carryOut(cluster, { operation: 'adopt' });

    expect(await shoots.get('adopted')).toEqual({
      ...before,
      metadata: {
        ...before.metadata,
        annotations: {
          'example.org/note': 'kept',
          'slipway.io/cluster-id': expect.any(String),
        },
        // The API server's own record of that write.
        resourceVersion: expect.any(String),
        managedFields: expect.arrayContaining(before.metadata.managedFields),
      },
    });
    await team.whenShown(cluster, {
      managed: true,
      drifted: false,
      owner: 'group:default/team-a',
    });
  },
);

it.concurrent(
  'releases a cluster without touching it, and can adopt it again',
  async () => {
    const cluster = await team.order('older', 'released');
    const before = JSON.stringify(await shoots.settled('released'));

    await team.carryOut(cluster, { operation: 'release' });

    await team.whenShown(cluster, {
      managed: false,
      owner: 'group:default/platform',
    });
    expect(JSON.stringify(await shoots.get('released'))).toBe(before);
    await team.carryOut(cluster, { operation: 'adopt' });
    await team.whenShown(cluster, { managed: true });
  },
);

it.concurrent(
  'deletes a cluster, confirming only after approval, and keeps its history',
  async () => {
    const cluster = await team.order('older', 'deleted');
    await whenEntityHas(cluster, 'dependencyOf', 'component:default/checkout');

    const request = await team.file(cluster, { operation: 'delete' });
    expect(request.plan).toMatchObject({
      disruption: 'destructive',
      dependents: ['component:default/checkout'],
    });
    await expect(shoots.delete('deleted', 'All')).rejects.toMatchObject({
      code: 403,
      body: expect.stringContaining(deletionConfirmation),
    });
    await team.whenSucceeded(await team.approve(request));

    expect(await shoots.named('deleted')).toEqual([]);
    await whenGone(cluster);
    expect(
      (await team.developer.cluster.listRequests(cluster)).items,
    ).toMatchObject([
      { operation: 'delete', state: 'succeeded' },
      { operation: 'create', state: 'succeeded' },
    ]);
    expect(
      (await portal.database.auditOf(cluster)).map(({ actor }) => actor),
    ).not.toContain('outside');
  },
);

it.concurrent(
  'spares another Shoot that took the name just before the delete',
  async () => {
    const cluster = await team.order('older', 'namesake');
    await shoots.patch('namesake', { metadata: { annotations: confirmed } });
    const request = await team.file(cluster, { operation: 'delete' });
    const holding = network.holdNext('write', 'namesake');
    await team.approve(request);
    const { letGo } = await holding;

    await shoots.delete('namesake');
    await eventually(async () =>
      expect(await shoots.named('namesake')).toEqual([]),
    );
    await shoots.create('namesake', runbookShootSpec(), confirmed);
    letGo();
    await whenClosed(team.developer, request.id);

    await eventually(async () =>
      expect(network.writes).toContain('DELETE namesake'),
    );
    expect((await shoots.settled('namesake')).metadata).not.toHaveProperty(
      'deletionTimestamp',
    );
    await team.whenShown(cluster, {
      managed: false,
      status: { phase: 'ready' },
    });
  },
);

it.concurrent(
  'deletes a cluster at its end date, after a reminder and on the first approval',
  async () => {
    const cluster = await team.order('older', 'expired');
    const expiresAt = new Date(Date.now() + 15_000).toISOString();
    const dating = await team.carryOut(cluster, {
      operation: 'update',
      expiresAt,
    });
    const pending = await team.file(cluster, {
      operation: 'operate',
      action: 'hibernate',
    });

    const reminder = await whenTold('Ends soon: older/expired');
    const deletion = await eventually(async () => {
      const [newest] = (await team.developer.cluster.listRequests(cluster))
        .items;
      expect(newest.operation).toBe('delete');
      return newest;
    });

    expect(await team.whenSucceeded(deletion)).toMatchObject({
      requester: 'slipway',
      approvedIn: dating.id,
      votes: [],
    });
    expect(Date.parse(deletion.createdAt)).toBeGreaterThanOrEqual(
      Math.max(
        Date.parse(dating.plan.intent.expiresAt!),
        Date.parse(reminder.created) + noticeMs,
      ),
    );
    expect((await team.developer.cluster.getRequest(pending.id)).state).toBe(
      'cancelled',
    );
    expect(await shoots.named('expired')).toEqual([]);
    await whenGone(cluster);
  },
);

it.concurrent(
  "shows a cluster deleted behind Slipway's back as missing, and tells its owner",
  async () => {
    const cluster = await team.order('older', 'vanished');

    await shoots.patch('vanished', { metadata: { annotations: confirmed } });
    await shoots.delete('vanished');

    await team.whenShown(cluster, {
      managed: true,
      status: { phase: 'missing' },
    });
    await whenTold('Missing: older/vanished');
    expect(await portal.database.auditOf(cluster)).toContainEqual(
      expect.objectContaining({ actor: 'outside', event: 'cluster.missing' }),
    );
    await team.carryOut(cluster, { operation: 'delete' });
    await whenGone(cluster);
  },
);

it.concurrent(
  "adopts the demo's Terraform Shoot with a warning, and guards it again",
  async () => {
    const cluster = { target: 'sandbox-gardener', name: 'shop-staging' };
    const warningsFor = async () =>
      (await team.developer.cluster.plan({ ...cluster, operation: 'adopt' }))
        .findings;
    await whenEntityHas(cluster, 'dependencyOf', 'component:default/shop');
    expect(await warningsFor()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ code: 'deletion-confirmed' }),
        expect.objectContaining({
          severity: 'warning',
          message: expect.stringContaining('Terraform'),
        }),
      ]),
    );

    await team.carryOut(cluster, {
      operation: 'adopt',
      action: removeDeletionConfirmation,
    });
    await team.carryOut(cluster, { operation: 'release' });

    expect((await warningsFor()).map(({ code }) => code)).not.toContain(
      'deletion-confirmed',
    );
  },
);

// A CRD cannot have the subresource, so the stand-in gives the kubeconfig.
it.concurrent(
  'gives the owner a kubeconfig, which is audited and kept nowhere',
  async () => {
    const cluster = await team.order('sandbox-gardener', 'accessed');
    const stranger = await portal.signIn('other-developer');
    await expect(
      stranger.cluster.getKubeconfig(cluster, { role: 'viewer' }),
    ).rejects.toMatchObject({ statusCode: 403 });

    const response = await team.developer.fetch(
      '/cluster/clusters/sandbox-gardener/accessed/kubeconfig',
      { role: 'admin' },
    );

    expect(response.headers.get('cache-control')).toBe('no-store');
    const { kubeconfig } = await response.json();
    const { token } = parse(kubeconfig).users[0].user;
    expect(token).toMatch(/^stand-in-admin-/);
    const audit = await portal.database.auditOf(cluster);
    expect(
      audit.filter(({ event }) => event === 'cluster.accessed'),
    ).toMatchObject([{ actor: 'user:default/developer' }]);
    await eventually(async () =>
      expect(portal.output()).toMatch(/accessed\/kubeconfig.* 200 /),
    );
    const kept = portal.output() + (await portal.database.dump());
    // The audit entry shows that the search covers the rows.
    expect(
      [token, btoa(kubeconfig), 'cluster.accessed'].filter(text =>
        kept.includes(text),
      ),
    ).toEqual(['cluster.accessed']);
  },
);
