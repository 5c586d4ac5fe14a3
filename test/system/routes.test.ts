import type { Campaign, ClusterRequest } from '@slipway/plugin-cluster-common';
import { startGarden } from '@slipway/sandbox';
import { partition } from 'lodash';
import { randomUUID } from 'node:crypto';
import { stringify } from 'yaml';
import { whenCampaignIs } from './harness/campaigns';
import { Cleanups } from './harness/Cleanups';
import { eventually } from './harness/eventually';
import { startRealGarden } from './harness/garden';
import { startPortal } from './harness/portal';
import type { Replica } from './harness/Replica';
import { whenClosed } from './harness/requests';
import { runbookShootSpec } from './harness/runbook';
import { servedRoutes } from './harness/servedRoutes';
import type { DemoUser, Session } from './harness/session';
import { Team } from './harness/Team';

const owner: DemoUser[] = ['developer'];
const platform: DemoUser[] = ['platform-1', 'platform-2'];
const requesters: DemoUser[] = [...owner, 'other-developer', ...platform];
const people: DemoUser[] = [...requesters, 'auditor'];
/** The second has access restrictions, which leave it `cluster.audit`. */
const serviceTokens = { service: randomUUID(), 'audit-service': randomUUID() };
const readers = [...people, 'service'];
const everybody = [...readers, 'audit-service'];
const wholeLogReaders = [...platform, 'auditor', 'service', 'audit-service'];

interface Call {
  /** In place of the route's, if that has parameters or needs a query. */
  path?: string;
  body?: object;
}

interface Row {
  route: string;
  /** Who is served under the demo's policy. The others get 403, and no token gets 401. */
  on: string[];
  /** Who is served with the framework off, if that differs. */
  off?: string[];
  /** What those who are served get, if not 200. */
  status?: number;
  /** A call that only the caller's rights can stop. Made anew for each caller who is served. */
  call?: () => Call | Promise<Call>;
}

const cleanups = new Cleanups();
let replicas: Record<'on' | 'off', Replica>;
let team: Team;
let shop: ClusterRequest;
/** One for each retry that is served. */
let failures: ClusterRequest[];
/** Submitted, so that it is not its requester's alone. */
let shown: Campaign;
let orders = 0;
let windows = 0;

function order(metadata = {}) {
  return {
    operation: 'create' as const,
    target: 'garden',
    name: `order-${++orders}`,
    owner: 'team-a',
    spec: { metadata, spec: runbookShootSpec() },
  };
}

const pending = () => team.developer.cluster.createRequest(order());

async function doomed() {
  const annotations = {
    'stand-in.example/fail-with': 'ERR_INFRA_QUOTA_EXCEEDED',
  };
  return team.approve(
    await team.developer.cluster.createRequest(order({ annotations })),
  );
}

async function flagged() {
  const { id, plan } = await pending();
  return team.approver.cluster.runAsEmergency(id, {
    digest: plan.digest,
    reason: 'The shop is down.',
  });
}

/** A row for something that is done to a request of team-a. */
function decision(
  action: string,
  prepare: () => Promise<ClusterRequest>,
  on: string[],
): Row {
  return {
    route: `POST /requests/:id/${action}`,
    on,
    async call() {
      const { id, plan } = await prepare();
      return {
        path: `/requests/${id}/${action}`,
        body: { digest: plan.digest, comment: 'Seen.', reason: 'Urgent.' },
      };
    },
  };
}

/** A new one each time, so that it is still a change after an earlier one has run. */
function windowChange() {
  const minute = `${++windows}`.padStart(2, '0');
  return {
    title: 'Nights',
    filter: { target: 'garden', q: 'shop' },
    change: { kind: 'maintenance', begin: `01:${minute}`, end: '03:00' },
  } as const;
}

async function drafted() {
  const { id } = await team.developer.cluster.createCampaign(windowChange());
  return whenCampaignIs(team.developer, id, 'draft');
}

async function submitted() {
  const { id, digest } = await drafted();
  return team.developer.cluster.submitCampaign(id, { digest: digest! });
}

async function cancelled() {
  return team.developer.cluster.cancelCampaign((await submitted()).id);
}

/** A row for something that is done to a campaign of team-a. */
function steering(
  action: string,
  prepare: () => Promise<Campaign>,
  on: string[],
  status?: number,
): Row {
  return {
    route: `POST /campaigns/:id/${action}`,
    on,
    status,
    async call() {
      const { id, digest } = await prepare();
      return {
        path: `/campaigns/${id}/${action}`,
        body: { digest, comment: 'Seen.' },
      };
    },
  };
}

const at = (path: string, body?: object) => () => ({ path, body });
const manifest = stringify({
  apiVersion: 'core.gardener.cloud/v1beta1',
  kind: 'Shoot',
  metadata: { name: 'imported' },
  spec: runbookShootSpec(),
});

// prettier-ignore
const table: Row[] = [
  { route: 'GET /me', on: people },
  { route: 'GET /targets', on: readers },
  { route: 'GET /targets/:name/options', on: readers, call: at('/targets/garden/options') },
  { route: 'GET /targets/:name/check', on: platform, call: at('/targets/garden/check') },
  { route: 'GET /targets/:name/endpoints', on: readers, call: at('/targets/stand-in/endpoints') },
  { route: 'GET /budgets', on: readers, call: at('/budgets?owner=team-a') },
  { route: 'POST /imports', on: [...requesters, 'service'], off: readers, call: at('/imports', { text: manifest }) },

  { route: 'GET /overview', on: readers },
  { route: 'GET /clusters', on: readers },
  { route: 'GET /clusters.csv', on: readers },
  { route: 'GET /clusters/:target/:name', on: readers, call: at('/clusters/garden/shop') },
  { route: 'GET /clusters/:target/:name/outlook', on: readers, call: at('/clusters/garden/shop/outlook') },
  { route: 'GET /clusters/:target/:name/export', on: readers, call: at('/clusters/garden/shop/export') },
  // A CRD cannot have the subresource, so the stand-in gives the kubeconfig.
  { route: 'POST /clusters/:target/:name/kubeconfig', on: owner, call: at('/clusters/stand-in/shop-staging/kubeconfig', { role: 'viewer' }) },
  // Slipway reaches a Shoot by itself, and takes a kubeconfig for it from nobody.
  { route: 'POST /clusters/:target/:name/attached-kubeconfig', on: [], call: at('/clusters/garden/shop/attached-kubeconfig', { kubeconfig: 'kind: Config' }) },

  // What a person may not ask for team-a is a finding of their plan, and stops the filing.
  { route: 'POST /plans', on: requesters, off: people, call: () => ({ body: order() }) },
  { route: 'POST /requests', on: [...owner, ...platform], status: 201, call: () => ({ body: order() }) },
  { route: 'GET /requests', on: readers },
  { route: 'GET /requests/:id', on: readers, call: () => ({ path: `/requests/${shop.id}` }) },
  decision('approve', pending, platform),
  decision('reject', pending, platform),
  decision('comments', async () => shop, [...owner, ...platform]),
  decision('cancel', pending, [...owner, ...platform]),
  // No step of Gardener's waits, so those with the right learn that there is nothing to confirm.
  { route: 'POST /requests/:id/confirm', on: [...owner, ...platform], status: 409, call: () => ({ path: `/requests/${shop.id}/confirm`, body: { stepId: shop.plan.steps[0].id, statement: 'It has run.' } }) },
  decision('retry', async () => failures.pop()!, [...owner, ...platform]),
  decision('emergency', pending, platform),
  decision('emergency-review', flagged, ['platform-2']),
  // Only the scaffolder may, as it has for the shop.
  { route: 'POST /runs/:requestId/steps/:stepId', on: [], call: () => ({ path: `/runs/${shop.id}/steps/${shop.plan.steps[0].id}`, body: { taskId: 'task' } }) },

  // As with a plan, a cluster that the caller may not change is left out of their campaign.
  { route: 'POST /campaigns', on: requesters, off: people, status: 201, call: () => ({ body: windowChange() }) },
  { route: 'GET /campaigns', on: readers },
  { route: 'GET /campaigns/:id', on: readers, call: () => ({ path: `/campaigns/${shown.id}` }) },
  { route: 'GET /campaigns/:id/members', on: readers, call: () => ({ path: `/campaigns/${shown.id}/members` }) },
  { route: 'GET /campaigns/:id/groups', on: readers, call: () => ({ path: `/campaigns/${shown.id}/groups` }) },
  // Others are not shown a draft, so these three are asked of a pending one, and those with the right learn its state.
  steering('submit', async () => shown, owner, 409),
  steering('pause', async () => shown, [...owner, ...platform], 409),
  steering('resume', async () => shown, [...owner, ...platform], 409),
  steering('approve', submitted, platform),
  steering('reject', submitted, platform),
  steering('cancel', submitted, [...owner, ...platform]),
  steering('repeat', cancelled, [...owner, ...platform], 201),

  { route: 'GET /audit/entries', on: everybody },
  { route: 'GET /audit/entries.csv', on: everybody },
  { route: 'GET /audit/report', on: everybody },
  { route: 'GET /audit/report.csv', on: everybody },
  { route: 'GET /audit/keys.pem', on: everybody },
  { route: 'GET /audit/verify', on: everybody },
  { route: 'GET /audit/log.jsonl', on: wholeLogReaders, off: everybody },
];

function holding(replica: Replica, token?: string): Session['fetch'] {
  return (path, body) =>
    fetch(`${replica.url}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
    });
}

async function callersAt(replica: Replica) {
  const callers = new Map([['no token', holding(replica)]]);
  for (const [name, token] of Object.entries(serviceTokens)) {
    callers.set(name, holding(replica, token));
  }
  for (const user of people) {
    callers.set(user, (await replica.signIn(user)).fetch);
  }
  return callers;
}

let callers: Record<'on' | 'off', Map<string, Session['fetch']>>;

beforeAll(async () => {
  const garden = cleanups.add(await startRealGarden('v1.107'));
  const standIn = cleanups.add(
    await startGarden({ generation: 'v1.107', existingShoots: true }),
  );
  const access = (subject: keyof typeof serviceTokens) => ({
    type: 'static',
    options: { subject, token: serviceTokens[subject] },
  });
  const externalAccess = [
    access('service'),
    {
      ...access('audit-service'),
      accessRestrictions: [{ plugin: 'cluster', permission: 'cluster.audit' }],
    },
  ];
  const portal = cleanups.add(
    await startPortal(
      {
        garden: { kubeconfig: await garden.kubeconfig('admin') },
        'stand-in': { kubeconfig: standIn.kubeconfig(), owner: 'team-a' },
      },
      {
        backend: { auth: { externalAccess } },
        // Few runs at once, so that those which the table sets off do not slow it down.
        cluster: { emergencyGroup: 'platform', maxRuns: 2 },
      },
    ),
  );
  team = await Team.signIn(portal);
  shop = await team.approve(
    await team.developer.cluster.createRequest({ ...order(), name: 'shop' }),
  );
  failures = await Promise.all(Array.from({ length: 6 }, doomed));
  const off = await portal.addReplica({ permission: { enabled: false } });
  await team.whenSucceeded(shop);
  for (const { id } of failures) {
    await whenClosed(team.developer, id);
  }
  shown = await submitted();
  replicas = { on: portal.replicas[0], off };
  callers = { on: await callersAt(replicas.on), off: await callersAt(off) };
});

afterAll(() => cleanups.run());

it('has a row for every route', () => {
  expect(table.map(({ route }) => route).sort()).toEqual(servedRoutes().sort());
});

const cases = table.flatMap(row => [
  { ...row, mode: 'on' as const, served: row.on },
  { ...row, mode: 'off' as const, served: row.off ?? row.on },
]);

async function expectRights({
  route,
  mode,
  served,
  status = 200,
  call: prepare = (): Call => ({}),
}: (typeof cases)[number]) {
  const statusOf = async (name: string, call: Call) => {
    const { path = route.split(' ')[1], body } = call;
    const response = await callers[mode].get(name)!(`/cluster${path}`, body);
    await response.arrayBuffer();
    return { name, status: response.status };
  };

  // Those to be refused go first, with the very call that is then served.
  const first = await prepare();
  expect(await statusOf('no token', first)).toMatchObject({ status: 401 });
  for (const name of everybody.filter(other => !served.includes(other))) {
    expect(await statusOf(name, first)).toEqual({ name, status: 403 });
  }
  for (const name of served) {
    const call = name === served[0] ? first : await prepare();
    expect(await statusOf(name, call)).toEqual({ name, status });
  }
}

// One person may have only a few campaigns being planned.
const [inTurn, atOnce] = partition(cases, ({ route }) =>
  route.startsWith('POST /campaigns'),
);
it.concurrent.each(atOnce)('$route with the permission framework $mode', each =>
  expectRights(each),
);
it.each(inTurn)('$route with the permission framework $mode', each =>
  expectRights(each),
);

it("keeps a team's audit entries from another team while the framework is on", async () => {
  const entriesSeenBy = async (user: DemoUser, mode: 'on' | 'off') => {
    const { cluster } = await replicas[mode].signIn(user);
    return (await cluster.listAuditEntries({ requestId: shop.id })).totalItems;
  };
  const all = await entriesSeenBy('auditor', 'on');

  expect(all).toBeGreaterThan(0);
  expect(await entriesSeenBy('developer', 'on')).toBe(all);
  expect(await entriesSeenBy('other-developer', 'on')).toBe(0);
  expect(await entriesSeenBy('other-developer', 'off')).toBe(all);
});

it('lets the catalog module read the clusters', async () => {
  expect(
    await eventually(() =>
      team.developer.api('/catalog/entities/by-name/resource/garden/shop'),
    ),
  ).toMatchObject({ spec: { owner: 'group:default/team-a' } });
});
