import type { Campaign, NewCampaign } from '@slipway/plugin-cluster-common';
import { countBy, keyBy, map, mapValues, range, uniq } from 'lodash';
import { whenCampaignIs } from '../harness/campaigns';
import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { type RealGarden, startRealGarden } from '../harness/garden';
import { type Portal, startPortal } from '../harness/portal';
import { runbookShootSpec } from '../harness/runbook';
import type { Session } from '../harness/session';
import { exportAudit, runVerifier } from '../harness/verifier';

const size = 200;
const names = range(size).map(index => `fleet-${`${index}`.padStart(3, '0')}`);
/** Every operation on these fails, from when the site is ready. */
const fragile = ['fragile-a', 'fragile-b', 'fragile-c'];
const teamKey = 'example.org/team';
const teamOf = (name: string) => (names.indexOf(name) % 2 === 0 ? 'a' : 'b');
const [oldVersion, newVersion] = ['1.30.8', '1.31.4'];
const rollout = { canarySize: 2, waveSize: 50 };
const patienceMs = 720_000;

jest.setTimeout(patienceMs + 120_000);

const cleanups = new Cleanups();
let garden: RealGarden;
let portal: Portal;
let requester: Session;
let approver: Session;

beforeAll(async () => {
  garden = cleanups.add(
    await startRealGarden('v1.107', { skipProgress: true }),
  );
  const spec = runbookShootSpec();
  spec.kubernetes.version = oldVersion;
  for (const name of [...fragile, ...names]) {
    await garden.shoots.create(name, spec, { [teamKey]: teamOf(name) });
  }
  portal = cleanups.add(
    await startPortal({
      garden: { kubeconfig: await garden.kubeconfig('admin') },
    }),
  );
  requester = await portal.signIn('platform-1');
  approver = await portal.signIn('platform-2');
  await whenListed({ phase: 'ready', health: 'healthy' }, size + 3);
  for (const name of fragile) {
    const annotations = {
      'stand-in.example/fail-with': 'ERR_INFRA_QUOTA_EXCEEDED',
    };
    await garden.shoots.patch(name, { metadata: { annotations } });
  }
});

afterAll(() => cleanups.run());

function whenListed(filter: object, count: number) {
  return eventually(async () => {
    const query = { ...filter, limit: 1 };
    const { totalItems } = await requester.cluster.listClusters(query);
    expect(totalItems).toBe(count);
  }, 180_000);
}

async function plan(campaign: NewCampaign) {
  const { id } = await requester.cluster.createCampaign(campaign);
  return whenCampaignIs(requester, id, 'draft', patienceMs);
}

async function approve({ id, digest }: Campaign) {
  await requester.cluster.submitCampaign(id, { digest: digest! });
  await approver.cluster.approveCampaign(id, { digest: digest! });
}

async function membersOf({ id }: Campaign) {
  return (await requester.cluster.listCampaignMembers(id, { limit: 500 }))
    .items;
}

async function readShoots(wanted: string[]) {
  const all = keyBy(await garden.shoots.all(), 'metadata.name');
  return Object.fromEntries(wanted.map(name => [name, all[name]]));
}

function storedRequestsOf({ id }: Campaign) {
  return portal.database.query(db => db('requests').where({ campaign_id: id }));
}

it('adopts 200 Shoots under one approval, for the owners that they name', async () => {
  const before = await readShoots(names);
  const draft = await plan({
    title: 'Adopt the fleet',
    filter: { q: 'fleet-' },
    change: {
      kind: 'adopt',
      owners: { from: 'label', label: teamKey, prefix: 'team-' },
    },
    rollout,
  });
  expect(draft.counts).toEqual({ waiting: size });

  await approve(draft);
  const done = await whenCampaignIs(
    requester,
    draft.id,
    'finished',
    patienceMs,
  );

  expect(done.counts).toEqual({ succeeded: size });
  expect(done.votes).toHaveLength(1);
  const { items } = await requester.cluster.listClusters({
    managed: true,
    limit: 500,
  });
  expect(items.map(({ name, owner }) => [name, owner])).toEqual(
    names.map(name => [name, `group:default/team-${teamOf(name)}`]),
  );
  const after = await readShoots(names);
  expect(mapValues(after, 'spec')).toEqual(mapValues(before, 'spec'));
  const marks = map(
    after,
    ({ metadata }) => metadata.annotations['slipway.io/cluster-id'],
  );
  expect(uniq(marks)).toHaveLength(size);

  const { id } = await requester.cluster.repeatCampaign(draft.id);
  expect((await whenCampaignIs(requester, id, 'draft')).counts).toEqual({
    unchanged: size,
  });
});

it('upgrades each of them once, wave after wave, though the backend is killed midway', async () => {
  const before = await readShoots(names);
  const draft = await plan({
    title: 'All on 1.31',
    filter: { q: 'fleet-' },
    change: { kind: 'upgrade', version: '1.31' },
    rollout,
  });
  expect(draft).toMatchObject({
    counts: { waiting: size },
    groupCount: 1,
    waveCount: 5,
  });

  await approve(draft);
  await eventually(async () => {
    const { counts } = await requester.cluster.getCampaign(draft.id);
    expect(counts.succeeded).toBeGreaterThan(60);
    expect(counts.running).toBeGreaterThan(10);
  }, patienceMs);
  await portal.replicas[0].kill();
  const atKill = countBy(await storedRequestsOf(draft), 'state');
  await portal.replicas[0].start();
  const done = await whenCampaignIs(
    requester,
    draft.id,
    'finished',
    patienceMs,
  );

  expect(atKill.succeeded).toBeLessThan(size);
  expect(Object.keys(atKill)).not.toEqual(['succeeded']);
  expect(done.counts).toEqual({ succeeded: size });
  const requests = await storedRequestsOf(draft);
  expect(map(requests, 'name').sort()).toEqual(names);
  expect(uniq(map(requests, 'state'))).toEqual(['succeeded']);
  // The API server counts the writes that change a spec.
  expect(
    mapValues(await readShoots(names), ({ metadata, spec }) => [
      spec.kubernetes.version,
      metadata.generation,
    ]),
  ).toEqual(
    mapValues(before, ({ metadata }) => [newVersion, metadata.generation + 1]),
  );
  await whenListed({ version: newVersion, drifted: false }, size);

  const exported = await exportAudit(requester);
  expect(await runVerifier(exported)).toMatchObject({ exitCode: 0 });
  const waveOf = mapValues(keyBy(await membersOf(draft), 'requestId'), 'wave');
  const waves = exported.log
    .trim()
    .split('\n')
    .flatMap(line => JSON.parse(line).entry ?? [])
    .filter(({ event }) => /^request\.(approved|succeeded)$/.test(event))
    .flatMap(({ requestId }) => waveOf[requestId] ?? []);
  expect(waves).toHaveLength(2 * size);
  expect(waves).toEqual(waves.toSorted());
});

it('stops a campaign whose canary fails, and leaves the others as they were', async () => {
  const text = `\ufeffShoot;Team\r\n${fragile.join(';Team-A\r\n')};Team-A\r\n`;
  const adoption = await plan({
    title: 'Adopt the rest',
    change: { kind: 'adopt', owners: { from: 'csv', text } },
  });
  await approve(adoption);
  await whenCampaignIs(requester, adoption.id, 'finished');
  const draft = await plan({
    title: 'The rest on 1.31',
    filter: { version: oldVersion },
    change: { kind: 'upgrade', version: '1.31' },
  });

  await approve(draft);
  const stopped = await whenCampaignIs(requester, draft.id, 'stopped');

  expect(stopped.message).toContain('its canary failed');
  expect(await membersOf(draft)).toMatchObject([
    { state: 'failed', wave: 0, message: expect.stringContaining('Quota') },
    { state: 'waiting', wave: 1 },
    { state: 'waiting', wave: 1 },
  ]);
  await requester.cluster.cancelCampaign(draft.id);
  expect(map(await storedRequestsOf(draft), 'name')).toEqual(['fragile-a']);
  expect(map(await readShoots(fragile), 'spec.kubernetes.version')).toEqual([
    newVersion,
    oldVersion,
    oldVersion,
  ]);
});
