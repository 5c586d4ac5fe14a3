import {
  differencesBetween,
  findingsOf,
  keepDriftAction,
  patchUndoing,
} from '@slipway/plugin-cluster-common';
import { eventually } from '../../harness/eventually';
import type { Portal } from '../../harness/portal';
import type { Relay } from '../../harness/relay';
import { whenClosed } from '../../harness/requests';
import { runbookShootSpec } from '../../harness/runbook';
import type { Shoot, Shoots } from '../../harness/Shoots';
import type { Team } from '../../harness/Team';
import { site } from './site';

// Each test has a cluster of its own, so they run side by side.
let shoots: Shoots;
let newerShoots: Shoots;
let network: Relay;
let portal: Portal;
let team: Team;

beforeAll(() => {
  ({ network, portal, team } = site);
  [shoots, newerShoots] = [site.older.shoots, site.newer.shoots];
});

const update = (spec: any) => ({
  operation: 'update' as const,
  patch: { spec },
});
const updatePool = (fields: object) =>
  update({ provider: { workers: [{ name: 'k8sworker', ...fields }] } });
const upgrade = (version: string) => update({ kubernetes: { version } });
const operate = (action: string) => ({ operation: 'operate' as const, action });
const poolOf = async (name: string) =>
  (await shoots.get(name)).spec.provider.workers[0];
/** Since it was made. */
const writesTo = (name: string) =>
  network.writes.filter(
    write => write.endsWith(` ${name}`) && write !== `POST ${name}`,
  );

/** The new value at each path where the specs differ. */
function changesBetween(before: Shoot, after: Shoot) {
  return Object.fromEntries(
    differencesBetween(before.spec, after.spec).map(change => [
      change.path,
      change.after ?? null,
    ]),
  );
}

it.concurrent(
  'scales a pool after approval, and alters nothing else',
  async () => {
    const cluster = await team.order('older', 'scaled');
    const before = await shoots.settled('scaled');

    const request = await team.file(cluster, updatePool({ maximum: 5 }));
    expect(request.plan).toMatchObject({
      disruption: 'none',
      changes: [
        { path: 'spec.provider.workers[0].maximum', before: 2, after: 5 },
      ],
    });
    expect(await shoots.get('scaled')).toEqual(before);
    await team.whenSucceeded(await team.approve(request));

    const after = await shoots.get('scaled');
    expect(writesTo('scaled')).toHaveLength(1);
    expect(changesBetween(before, after)).toEqual({
      'provider.workers[0].maximum': 5,
    });
    expect(after.status).toMatchObject({
      observedGeneration: after.metadata.generation,
      lastOperation: { state: 'Succeeded' },
    });
    await team.whenShown(cluster, {
      drifted: false,
      status: { pools: [{ max: 5 }] },
    });
    const repeated = await team
      .file(cluster, updatePool({ maximum: 5 }))
      .catch(error => error);
    expect(findingsOf(repeated)).toContainEqual(
      expect.objectContaining({ code: 'no-change' }),
    );
  },
);

it.concurrent(
  'upgrades by one minor, and refuses to skip one or go back',
  async () => {
    const cluster = await team.order('older', 'upgraded');
    const expectRefusal = async (version: string) =>
      expect(
        findingsOf(
          await team.file(cluster, upgrade(version)).catch(error => error),
        ),
      ).toContainEqual(
        expect.objectContaining({
          severity: 'error',
          path: 'spec.kubernetes.version',
        }),
      );

    await expectRefusal('1.29.12');
    const { plan } = await team.carryOut(cluster, upgrade('1.28.15'));
    await expectRefusal('1.27.5');

    expect(plan.disruption).toBe('rolling');
    expect((await shoots.get('upgraded')).spec.kubernetes.version).toBe(
      '1.28.15',
    );
    await team.whenShown(cluster, {
      drifted: false,
      status: { version: '1.28.15' },
    });
  },
);

it.concurrent(
  'carries the migrations that 1.34 and 1.35 need on Gardener v1.149',
  async () => {
    const { provider, ...rest } = runbookShootSpec();
    const cluster = await team.order('newer', 'migrated', {
      ...rest,
      cloudProfileName: 'openstack',
      region: 'prod1',
      kubernetes: { version: '1.33.11' },
      addons: { nginxIngress: { enabled: true } },
      provider: {
        ...provider,
        workers: [
          {
            name: 'main',
            minimum: 1,
            maximum: 2,
            machine: { type: 'SCS-2V-4' },
            zones: ['az1'],
          },
        ],
      },
    });
    const at133 = await newerShoots.get('migrated');

    await team.carryOut(cluster, upgrade('1.34.7'));
    const at134 = await newerShoots.get('migrated');
    await team.carryOut(cluster, upgrade('1.35.4'));
    const at135 = await newerShoots.get('migrated');

    expect(changesBetween(at133, at134)).toEqual({
      'kubernetes.version': '1.34.7',
      cloudProfileName: null,
      cloudProfile: { kind: 'CloudProfile', name: 'openstack' },
      secretBindingName: null,
      credentialsBindingName: 'my-openstack-secret',
    });
    expect(changesBetween(at134, at135)).toEqual({
      'kubernetes.version': '1.35.4',
      addons: null,
    });
    await team.whenShown(cluster, {
      drifted: false,
      status: { version: '1.35.4' },
    });
  },
);

it.concurrent('shows and audits drift, and puts it back', async () => {
  const cluster = await team.order('older', 'put-back');
  const approved = await shoots.get('put-back');

  await shoots.patchPool('put-back', { maximum: 9 });
  const { drift } = await team.whenShown(cluster, {
    drifted: true,
    drift: [{ path: 'spec.provider.workers[0].maximum', before: 2, after: 9 }],
  });
  await team.carryOut(cluster, {
    operation: 'update',
    patch: patchUndoing(drift),
  });

  expect((await shoots.get('put-back')).spec).toEqual(approved.spec);
  await team.whenShown(cluster, { drifted: false, drift: [] });
  const audit = await portal.database.auditOf(cluster);
  expect(audit.filter(({ actor }) => actor === 'outside')).toMatchObject([
    {
      event: 'cluster.changed',
      message: expect.stringContaining('workers[0].maximum'),
    },
  ]);
});

it.concurrent(
  "puts back a label, and spares Gardener's labels and Slipway's mark",
  async () => {
    const cluster = await team.order('older', 'labelled');
    const { labels, annotations, finalizers } = (
      await shoots.settled('labelled')
    ).metadata;

    await shoots.patch('labelled', { metadata: { labels: { tier: 'gold' } } });
    const { drift } = await team.whenShown(cluster, { drifted: true });
    await team.carryOut(cluster, {
      operation: 'update',
      patch: patchUndoing(drift),
    });

    const { metadata } = await shoots.settled('labelled');
    expect([
      metadata.labels,
      metadata.annotations,
      metadata.finalizers,
    ]).toEqual([labels, annotations, finalizers]);
    await team.whenShown(cluster, { drift: [] });
  },
);

it.concurrent(
  'keeps drift without a write, and measures later drift from there',
  async () => {
    const cluster = await team.order('older', 'kept');
    await shoots.patchPool('kept', { maximum: 9 });
    await team.whenShown(cluster, { drifted: true });

    await team.carryOut(cluster, {
      operation: 'update',
      action: keepDriftAction,
    });

    await team.whenShown(cluster, {
      drifted: false,
      status: { pools: [{ max: 9 }] },
    });
    expect(writesTo('kept')).toEqual([]);
    await shoots.patchPool('kept', { maximum: 2 });
    await team.whenShown(cluster, { drift: [{ before: 9, after: 2 }] });
  },
);

it.concurrent(
  'runs maintenance, whose update is no drift and outlives the next change',
  async () => {
    const spec = { ...runbookShootSpec(), kubernetes: { version: '1.30.5' } };
    const cluster = await team.order('older', 'maintained', spec);

    await team.carryOut(cluster, operate('maintain'));
    await team.whenShown(cluster, {
      drifted: false,
      status: { version: '1.30.8' },
    });
    await team.carryOut(cluster, updatePool({ maximum: 3 }));

    expect(await shoots.get('maintained')).toMatchObject({
      spec: { kubernetes: { version: '1.30.8' } },
      status: { lastMaintenance: { state: 'Succeeded' } },
    });
  },
);

it.concurrent(
  'rotates credentials in two requests, each ending with its phase',
  async () => {
    const cluster = await team.order('older', 'rotated');
    const phaseAfter = async (action: string) => {
      await team.carryOut(cluster, operate(action));
      return (await shoots.get('rotated')).status.credentials.rotation
        .certificateAuthorities.phase;
    };

    await expect(
      team.file(cluster, operate('rotate-credentials-complete')),
    ).rejects.toMatchObject({ statusCode: 400 });
    expect(await phaseAfter('rotate-credentials-start')).toBe('Prepared');
    expect(await phaseAfter('rotate-credentials-complete')).toBe('Completed');
  },
);

it.concurrent('hibernates and wakes a cluster', async () => {
  const cluster = await team.order('older', 'sleeper');

  await team.carryOut(cluster, operate('hibernate'));
  expect((await shoots.get('sleeper')).status.hibernated).toBe(true);
  await team.whenShown(cluster, {
    drifted: false,
    status: { phase: 'hibernated' },
  });

  await team.carryOut(cluster, operate('wake'));
  expect(await shoots.get('sleeper')).toMatchObject({
    spec: { hibernation: runbookShootSpec().hibernation },
    status: { hibernated: false },
  });
  await team.whenShown(cluster, { drifted: false, status: { phase: 'ready' } });
});

/** Approves a scaling to 5 nodes, and edits the pool while the portal's next call or write is on its way. */
async function scaleDuringEdit(
  name: string,
  held: 'call' | 'write',
  edit: object,
) {
  const request = await team.file(
    await team.order('older', name),
    updatePool({ maximum: 5 }),
  );
  const holding = network.holdNext(held, name);
  await team.approve(request);
  const { letGo } = await holding;
  const { state } = await team.developer.cluster.getRequest(request.id);
  expect(state).toBe(held === 'call' ? 'approved' : 'running');
  await shoots.patchPool(name, edit);
  letGo();
  return whenClosed(team.developer, request.id);
}

it.concurrent(
  'goes stale when the same field is edited between approval and run',
  async () => {
    const request = await scaleDuringEdit('overtaken', 'call', { maximum: 7 });

    expect(request.state).toBe('stale');
    expect(await poolOf('overtaken')).toMatchObject({ maximum: 7 });
    expect(writesTo('overtaken')).toEqual([]);
  },
);

it.concurrent(
  'fails rather than overwrite the same field, edited just before its write',
  async () => {
    const request = await scaleDuringEdit('outrun', 'write', { maximum: 7 });

    expect(request).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('maximum'),
    });
    expect(await poolOf('outrun')).toMatchObject({ maximum: 7 });
  },
);

it.concurrent.each([
  { when: 'between approval and run', held: 'call' },
  { when: 'just before its write', held: 'write' },
] as const)(
  'leaves another field of the pool as it was edited $when',
  async ({ held }) => {
    const name = `beside-${held}`;
    const request = await scaleDuringEdit(name, held, { minimum: 2 });

    expect(request.state).toBe('succeeded');
    expect(await poolOf(name)).toMatchObject({ minimum: 2, maximum: 5 });
    await team.whenShown(request, {
      drift: [
        { path: 'spec.provider.workers[0].minimum', before: 1, after: 2 },
      ],
    });
  },
);

it.concurrent(
  'replaces a change that never turns healthy by its rollback',
  async () => {
    const cluster = await team.order('older', 'rolled-back');
    const before = await shoots.settled('rolled-back');
    const stallAt = (generation: string | null) =>
      shoots.patch('rolled-back', {
        metadata: {
          annotations: { 'stand-in.example/stall-generation': generation },
        },
      });
    await stallAt(`${before.metadata.generation + 1}`);
    const stuck = await team.approve(
      await team.file(
        cluster,
        updatePool({ machine: { type: 'SCS-16V:64:100' } }),
      ),
    );
    const stateOfStuck = async () =>
      (await team.developer.cluster.getRequest(stuck.id)).state;
    await team.whenShown(cluster, {
      status: {
        phase: 'updating',
        conditions: expect.arrayContaining([
          expect.objectContaining({ state: 'failing' }),
        ]),
      },
    });
    await eventually(async () =>
      expect(await stateOfStuck()).toBe('converging'),
    );

    const rollback = {
      operation: 'update' as const,
      patch: patchUndoing(stuck.plan.changes),
    };
    expect(
      findingsOf(await team.file(cluster, rollback).catch(error => error)),
    ).toContainEqual(expect.objectContaining({ code: 'request-open' }));
    await team.carryOut(cluster, { ...rollback, replaces: stuck.id });

    await stallAt(null);
    expect(await stateOfStuck()).toBe('cancelled');
    expect((await shoots.get('rolled-back')).spec).toEqual(before.spec);
    await team.whenShown(cluster, {
      drift: [],
      status: { phase: 'ready', health: 'healthy' },
    });
  },
);
