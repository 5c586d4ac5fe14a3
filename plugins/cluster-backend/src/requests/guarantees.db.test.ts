import { applyPatch, openStates } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { poolPatch, shootSpec, startWorld } from '../__testUtils__/startWorld';

const cluster = {
  emergencyGroup: 'on-call',
  maxRuns: 100,
  // No run is lost here, so none needs to be launched again.
  timing: { lease: '1h', poll: '100ms' },
  targets: { garden: { allow: { secrets: ['my-openstack-secret'] } } },
  policy: {
    development: { when: "environment == 'development'", effect: 'approve' },
    production: {
      when: "environment == 'production'",
      effect: 'review',
      votes: 2,
    },
  },
};
const votesFor = { development: 0, staging: 1, production: 2 };

const anyone = fc.constantFrom(
  'developer',
  'other-developer',
  'platform-1',
  'platform-2',
  'responder',
  'service',
);
const mostly = (...users: string[]) =>
  fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...users) }, anyone);
/** Counted back from the cluster's newest request. */
const which = fc.constantFrom(0, 0, 0, 0, 1);
const move = (weight: number, kind: string, fields: object) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const moves = fc.oneof(
  move(5, 'file', {
    user: mostly('developer', 'platform-1'),
    environment: fc.constantFrom(...Object.keys(votesFor), undefined),
    deletes: fc.constantFrom(false, false, false, true),
    replaces: fc.boolean(),
  }),
  move(8, 'approve', {
    user: mostly('platform-1', 'platform-2'),
    which,
    honest: fc.constantFrom(true, true, true, false),
  }),
  move(1, 'emergency', { user: mostly('responder'), which }),
  move(1, 'reject', { user: anyone, which }),
  move(1, 'cancel', { user: anyone, which }),
  move(1, 'retry', { user: mostly('developer'), which }),
  move(1, 'lapse', {}),
  move(1, 'breakStep', { which }),
  move(6, 'run', { which, honest: fc.constantFrom(true, true, true, false) }),
);

const staging = { kind: 'file', user: 'developer', environment: 'staging' };
/** Played first, for the turns that chance seldom comes upon. */
const rareGame = [
  staging,
  { kind: 'reject', user: 'platform-1' },
  { kind: 'emergency', user: 'responder' },
  { kind: 'run', honest: true },
  staging,
  { kind: 'emergency', user: 'responder' },
  { kind: 'breakStep' },
  { kind: 'retry', user: 'developer' },
  { kind: 'run', honest: true },
  staging,
  { kind: 'approve', user: 'platform-1', honest: true },
  { kind: 'run', honest: true },
  { ...staging, environment: 'production' },
  { kind: 'approve', user: 'platform-1', honest: true },
  { kind: 'approve', user: 'platform-2', honest: true },
  { kind: 'run', honest: true },
];

/** A refusal is a fair answer to a random move. A crash is not. */
function unlessRefused<Answer>(call: Promise<Answer>) {
  return call.catch(error => {
    if (![400, 403, 404, 409].includes(error.statusCode)) {
      throw error;
    }
    return undefined;
  });
}

/**
 * Plays moves on one cluster, and keeps its own account of who allowed what, from
 * the moves and not from the backend's records. Each request asks for a pool size
 * of its own, so the Shoot shows whose write it holds.
 */
function play(world, name: string, seen: Set<string>) {
  const ref = { target: 'garden', name };
  const filed = [];
  const as = (user: string) =>
    user === 'service' ? world.replica.asPlugin('catalog') : world.as(user);
  const findShoot = async () =>
    (await world.shoots()).find(shoot => shoot.metadata.name === name);
  const isAllowed = request =>
    request.emergency || request.approvals.size >= request.votesNeeded;
  const stateOf = async ({ id }) =>
    (await world.knex('requests').where({ id }).first()).state;
  let written;

  async function runSteps(request, honest: boolean) {
    await eventually(async () =>
      expect(await stateOf(request)).not.toBe('approved'),
    );
    for (const step of request.steps) {
      if (honest && (await stateOf(request)) === 'running') {
        await world.runStep(request.id, step.id);
      } else {
        const taskId = honest ? (world.tasks.at(-1)?.id ?? 'none') : 'forged';
        await unlessRefused(
          world.replica
            .asPlugin('scaffolder')
            .advanceStep(request.id, step.id, { taskId }),
        );
      }
    }
    await eventually(async () =>
      expect(await stateOf(request)).not.toBe('converging'),
    );
  }

  const players = {
    async file({ user, environment, deletes, replaces }) {
      const held = (await unlessRefused(world.as('developer').getCluster(ref)))
        ?.environment;
      const maximum = filed.length + 2;
      const [pool] = shootSpec().spec.provider.workers;
      let intent = {
        operation: 'update',
        environment,
        patch: poolPatch({ maximum }),
      };
      if (!held) {
        const spec = applyPatch(shootSpec(), poolPatch({ ...pool, maximum }));
        intent = { operation: 'create', owner: 'team-a', environment, spec };
      } else if (deletes) {
        intent = { operation: 'delete' };
      }
      const request = await unlessRefused(
        as(user).createRequest({
          ...ref,
          ...intent,
          replaces: replaces ? filed[0]?.id : undefined,
        }),
      );
      if (request) {
        expect(['developer', 'platform-1', 'platform-2']).toContain(user);
        filed.unshift({
          id: request.id,
          digest: request.plan.digest,
          steps: request.plan.steps,
          writes: intent.operation === 'delete' ? 'deletion' : maximum,
          requester: user,
          votesNeeded: Math.max(
            votesFor[held] ?? 0,
            votesFor[intent.environment] ?? 0,
          ),
          approvals: new Set(),
        });
      }
    },
    async approve({ user, honest }, request) {
      const digest = honest
        ? request.digest
        : (filed.find(other => other.digest !== request.digest)?.digest ??
          'other');
      const taken = await unlessRefused(
        as(user).approve(request.id, { digest }),
      );
      if (
        taken &&
        honest &&
        user.startsWith('platform') &&
        user !== request.requester &&
        !request.ended
      ) {
        request.approvals.add(user);
      }
    },
    async emergency({ user }, request) {
      const taken = await unlessRefused(
        as(user).runAsEmergency(request.id, {
          digest: request.digest,
          reason: 'Now',
        }),
      );
      request.emergency ||= taken && user === 'responder' && !request.ended;
    },
    async reject({ user }, request) {
      request.ended ||= await unlessRefused(
        as(user).reject(request.id, { comment: 'No' }),
      );
    },
    async cancel({ user }, request) {
      request.ended ||= await unlessRefused(as(user).cancel(request.id));
    },
    async retry({ user }, request) {
      if (await unlessRefused(as(user).retry(request.id))) {
        seen.add('retried');
      }
    },
    async lapse(_, request) {
      await world.knex('requests').where(ref).update({ answer_by: 0 });
      await eventually(async () =>
        expect(await stateOf(request)).not.toBe('pending'),
      );
    },
    async breakStep(_, request) {
      world.garden.setFaults({
        failShoots: { [name]: 'ERR_INFRA_UNAUTHORIZED' },
      });
      await runSteps(request, true);
      world.garden.setFaults({});
    },
    run: ({ honest }, request) => runSteps(request, honest),
  };

  async function checkGuarantees(request) {
    const shoot = await findShoot();
    const isGoing = shoot ? shoot.metadata.deletionTimestamp : written;
    const writes = isGoing
      ? 'deletion'
      : shoot?.spec.provider.workers[0].maximum;
    if (writes !== written) {
      // The Shoot changed in this move: by that request, as it was asked, with its approval standing.
      expect(writes).toBe(request.writes);
      expect([Boolean(isAllowed(request)), Boolean(request.ended)]).toEqual([
        true,
        false,
      ]);
      seen.add(
        request.emergency ? 'emergency' : `${request.votesNeeded} votes`,
      );
      written = writes;
    }

    const states = await Promise.all(filed.map(stateOf));
    expect(
      states.filter(state => openStates.includes(state)).length,
    ).toBeLessThanOrEqual(1);
    const started = filed.filter(
      (one, index) =>
        [
          'approved',
          'running',
          'converging',
          'succeeded',
          'failed',
          'stale',
        ].includes(states[index]) ||
        world.tasks.some(task => task.values.requestId === one.id),
    );
    expect(started.filter(one => !isAllowed(one))).toEqual([]);
    states.forEach(state => seen.add(state));
  }

  return async next => {
    const request = filed[next.which ?? 0];
    if (request || next.kind === 'file') {
      await players[next.kind](next, request);
      await checkGuarantees(request);
    }
  };
}

describe.each(databases.eachSupportedId())(
  'the state machine on %s',
  databaseId => {
    it('changes nothing without approval, and only as approved, whatever people and tasks try', async () => {
      const world = await startWorld(databaseId, {
        cluster,
        garden: { operationMs: 20 },
      });
      world.memberships.responder = ['on-call'];
      const seen = new Set<string>();
      let games = 0;

      await fc.assert(
        fc.asyncProperty(
          fc.array(moves, { minLength: 30, maxLength: 40 }),
          async game => {
            const makeMove = play(world, `game-${games++}`, seen);
            for (const next of game) {
              await makeMove(next);
            }
          },
        ),
        { seed: 4, numRuns: 9, examples: [[rareGame]], endOnFailure: true },
      );

      // Else the moves never got far enough to show anything.
      expect([...seen]).toEqual(
        expect.arrayContaining([
          '0 votes',
          '1 votes',
          '2 votes',
          'emergency',
          'succeeded',
          'failed',
          'retried',
          'rejected',
          'cancelled',
          'expired',
        ]),
      );
      expect(await world.as('platform-1').verifyAudit()).toMatchObject({
        ok: true,
      });
    }, 240_000);
  },
);
