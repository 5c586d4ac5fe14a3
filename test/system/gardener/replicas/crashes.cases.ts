import type {
  ClusterRequest,
  NewRequest,
} from '@slipway/plugin-cluster-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../harness/eventually';
import { whenClosed } from '../../harness/requests';
import { exportAudit, runVerifier } from '../../harness/verifier';
import { drawMoments, stages } from './moments';
import { order, site } from './site';

const seed = Number(process.env.SLIPWAY_TEST_SEED ?? 2026);
const moments = drawMoments(seed);
const nameOf = (round: number) => `crash-${round}`;

/** Every request that a replica answered with, at the time of the answer. */
const acknowledged: ClusterRequest[] = [];

async function vote(
  user: 'platform-1' | 'platform-2',
  replica: number,
  { id, plan }: ClusterRequest,
) {
  const { cluster } = site.at[replica][user];
  acknowledged.push(await cluster.approve(id, { digest: plan.digest }));
}

async function fileWithOneVote(intent: NewRequest) {
  const request = await site.at[0].developer.cluster.createRequest(intent);
  acknowledged.push(request);
  await vote('platform-1', 1, request);
  return request;
}

/** As a person would if the page failed: again, at the other replica. The first try may have counted. */
async function lastVoteDespiteKill(replica: number, request: ClusterRequest) {
  try {
    await vote('platform-2', replica, request);
  } catch (error) {
    if (error.statusCode) {
      throw error;
    }
    await vote('platform-2', 1 - replica, request).catch(refusal => {
      if (![403, 409].includes(refusal.statusCode)) {
        throw refusal;
      }
    });
  }
}

/** The clusters of the two rounds before are scaled and deleted while this one's is made. */
function otherIntents(round: number): NewRequest[] {
  const workers = [{ name: 'k8sworker', maximum: 4 }];
  const intents = [
    { operation: 'update', patch: { spec: { provider: { workers } } } },
    { operation: 'delete' },
  ] as const;
  return intents.slice(0, round).map((intent, index) => ({
    ...intent,
    target: 'garden',
    name: nameOf(round - index - 1),
  })) as NewRequest[];
}

async function expectSuccess(replica: number, { id }: ClusterRequest) {
  const request = await whenClosed(site.at[replica].developer, id);
  expect(request).toMatchObject({
    state: 'succeeded',
    votes: [
      { voter: 'user:default/platform-1' },
      { voter: 'user:default/platform-2' },
    ],
  });
  acknowledged.push(request);
  return request;
}

function expectOneWatcher() {
  return eventually(async () => {
    expect(site.watchers()).toHaveLength(1);
    return site.watchers()[0];
  });
}

async function storedState({ id }: ClusterRequest) {
  const [state] = await site.portal.database.query(db =>
    db('requests').where({ id }).pluck('state'),
  );
  return state;
}

describe(`kill -9, at moments drawn from the seed ${seed}`, () => {
  it.each(moments.map((moment, round) => ({ ...moment, round })))(
    'loses nothing $delayMs ms after $stage.title',
    async ({ round, stage, delayMs, replica, othersMs }) => {
      const [request, ...others] = await Promise.all(
        [order(nameOf(round)), ...otherIntents(round)].map(fileWithOneVote),
      );
      await expectOneWatcher();
      const trap = stage.lay(request);
      const reached = trap.reached();
      const voting = Promise.all([
        lastVoteDespiteKill(replica, request),
        ...others.map(async (other, index) => {
          await sleep(othersMs[index]);
          await lastVoteDespiteKill(index, other);
        }),
      ]);

      await reached;
      await sleep(delayMs);
      // The one that is doing the work, which in the last stage is to watch.
      const watching = stage === stages.converging;
      const victim = watching
        ? await expectOneWatcher()
        : site.callersAbout(request.name).at(-1)!;
      const survivor = 1 - victim;
      await site.replicas[victim].kill();
      const stateAtKill = await storedState(request);
      const released = trap.release();

      // With nobody else there, only the survivor's watch can end the request.
      const alone = watching && expectSuccess(survivor, request);
      const restarted = Promise.allSettled([alone]).then(() =>
        site.restart(victim),
      );
      try {
        await Promise.all([voting, released, alone]);
        await Promise.all(
          [request, ...others].map(each => expectSuccess(survivor, each)),
        );
      } finally {
        await restarted;
      }
      expect(stage.states).toContain(stateAtKill);
      await expectOneWatcher();
    },
  );

  it('finishes a run after both replicas died at its write, without writing again', async () => {
    const request = await fileWithOneVote(order('crash-both'));
    const written = site.network.loseNextAnswer(request.name);
    await vote('platform-2', 0, request);
    await written;

    await Promise.all(site.replicas.map(replica => replica.kill()));
    const stateAtKill = await storedState(request);
    const { metadata } = await site.garden.shoots.get(request.name);
    await Promise.all([site.restart(0), site.restart(1)]);

    const { timeline } = await expectSuccess(0, request);
    expect(stateAtKill).toBe('running');
    expect(timeline.map(({ event }) => event)).toContain('run.lost');
    expect((await site.garden.shoots.get(request.name)).metadata.uid).toBe(
      metadata.uid,
    );
    expect(
      site.network.writes.filter(write => write.endsWith(request.name)),
    ).toHaveLength(1);
  });

  it("made each Shoot once, by the API server's own log", () => {
    expect(
      site.garden.shootsMade().filter(name => name.startsWith('crash-')),
    ).toEqual([...moments.map((_, round) => nameOf(round)), 'crash-both']);
  });

  it('left a chain that verifies, with every entry that anyone was shown', async () => {
    const { auditor } = site.at[1];
    const exported = await exportAudit(auditor);
    const entries = exported.log
      .trim()
      .split('\n')
      .flatMap(line => JSON.parse(line).entry ?? []);

    expect(await runVerifier(exported)).toMatchObject({ exitCode: 0 });
    expect(await auditor.cluster.verifyAudit()).toMatchObject({ ok: true });
    for (const shown of acknowledged.flatMap(({ timeline }) => timeline)) {
      expect(entries[shown.sequence - 1]).toMatchObject(shown);
    }

    const eventsOf = (id: string) =>
      entries.filter(entry => entry.requestId === id).map(({ event }) => event);
    const finished = acknowledged.filter(({ state }) => state === 'succeeded');
    for (const { id, plan } of finished) {
      expect(
        eventsOf(id).filter(event => /^(vote|step\.|request\.)/.test(event)),
      ).toEqual([
        'request.pending',
        'vote',
        'vote',
        'request.approved',
        'request.running',
        ...plan.steps.map(({ needed }) =>
          needed ? 'step.succeeded' : 'step.skipped',
        ),
        'request.converging',
        'request.succeeded',
      ]);
    }
    // A kill at or after the write's sending cannot have missed the task.
    const relaunched = new Set(
      finished
        .map(({ id }) => id)
        .filter(id => eventsOf(id).includes('run.lost')),
    );
    const atWrites = moments.filter(({ stage }) =>
      [stages.writing, stages.written].some(each => each === stage),
    );
    expect(relaunched.size).toBeGreaterThan(atWrites.length);
  });
});
