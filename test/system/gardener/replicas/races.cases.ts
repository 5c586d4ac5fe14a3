import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { whenClosed } from '../../harness/requests';
import { order, site } from './site';

type Decision = 'approve' | 'reject' | 'cancel';

const outcomes = /^request\.(succeeded|failed|rejected|cancelled|stale)$/;

function count({ timeline }: ClusterRequest, event: string): number {
  return timeline.filter(entry => entry.event === event).length;
}

/** Sends all at once, by turns to each replica. Approvers take turns in pairs, so each uses both. */
function decideAtOnce({ id, plan }: ClusterRequest, decisions: Decision[]) {
  const bodies = {
    approve: { digest: plan.digest },
    reject: { comment: 'Not now.' },
    cancel: {},
  };
  return Promise.all(
    decisions.map(async (decision, turn) => {
      const approver = turn % 4 < 2 ? 'platform-1' : 'platform-2';
      const user = decision === 'cancel' ? 'developer' : approver;
      const { status } = await site.at[turn % 2][user].fetch(
        `/cluster/requests/${id}/${decision}`,
        bodies[decision],
      );
      return { decision, voter: `user:default/${user}`, status };
    }),
  );
}

const fifty = (decisionAt: (turn: number) => Decision) =>
  Array.from({ length: 50 }, (_, turn) => decisionAt(turn));

describe('50 decisions at once, over both replicas', () => {
  it.each([
    {
      mix: 'approvals alone',
      name: 'unanimous',
      decisions: fifty(() => 'approve'),
      possible: ['succeeded'],
    },
    {
      mix: 'approvals with cancels close behind',
      name: 'chased',
      decisions: fifty(turn => (turn < 40 ? 'approve' : 'cancel')),
      possible: ['cancelled', 'succeeded'],
    },
    {
      mix: 'approvals, rejections and cancels',
      name: 'disputed',
      decisions: fifty(
        turn => (['approve', 'reject', 'cancel'] as const)[turn % 3],
      ),
      possible: ['cancelled', 'rejected', 'succeeded'],
    },
  ])(
    'give one outcome and at most one run: $mix',
    async ({ name, decisions, possible }) => {
      const { developer } = site.at[0];
      const filed = await developer.cluster.createRequest(order(name));

      const answers = await decideAtOnce(filed, decisions);

      const request = await whenClosed(developer, filed.id);
      const accepted = answers.filter(({ status }) => status === 200);
      const votes = accepted.filter(({ decision }) => decision !== 'cancel');
      expect(
        answers.filter(({ status }) => ![200, 403, 409].includes(status)),
      ).toEqual([]);
      expect(possible).toContain(request.state);
      expect(
        request.timeline.filter(({ event }) => outcomes.test(event)),
      ).toMatchObject([{ event: `request.${request.state}` }]);

      // Whoever was told yes is on the record, and nobody else.
      const named = (vote: { voter: string; decision: string }) =>
        `${vote.voter} ${vote.decision}`;
      // A rejection takes the place of the same person's approval.
      const rejection = votes.find(({ decision }) => decision === 'reject');
      const standing = votes.filter(
        vote => vote === rejection || vote.voter !== rejection?.voter,
      );
      expect(request.votes.map(named).sort()).toEqual(
        standing.map(named).sort(),
      );
      expect(new Set(votes.map(named)).size).toBe(votes.length);
      expect(count(request, 'vote')).toBe(votes.length);
      expect(accepted.length - votes.length).toBe(
        count(request, 'request.cancelled'),
      );

      const approvals = votes.filter(({ decision }) => decision === 'approve');
      const runs = count(request, 'request.running');
      const made = site.garden.shootsMade().filter(shoot => shoot === name);
      expect(count(request, 'request.approved')).toBe(
        approvals.length === 2 ? 1 : 0,
      );
      expect(runs).toBeLessThanOrEqual(count(request, 'request.approved'));
      expect(made.length).toBeLessThanOrEqual(runs);
      expect(made.length).toBeGreaterThanOrEqual(
        count(request, 'request.succeeded'),
      );
    },
  );
});

describe('20 requests at once, over both replicas', () => {
  // Each order is for up to two nodes of 2 vCPUs. At 0.50 a node and hour, that is 730 a month.
  it.each([
    { measure: 'clusters', group: 'team-b', target: 'garden', fit: 5, used: 5 },
    { measure: 'cpus', group: 'auditors', target: 'garden', fit: 3, used: 12 },
    {
      measure: 'cost',
      group: 'auditors',
      target: 'stand-in',
      fit: 4,
      used: 2920,
    },
  ])(
    'fill a budget of $measure and do not pass it',
    async ({ measure, group, target, fit, used }) => {
      const owner = `group:default/${group}`;

      const answers = await Promise.all(
        Array.from({ length: 20 }, async (_, turn) => {
          const answer = await site.at[turn % 2]['platform-1'].fetch(
            '/cluster/requests',
            order(`${measure}-${turn}`, { target, owner }),
          );
          return { status: answer.status, body: await answer.json() };
        }),
      );

      expect(answers.filter(({ status }) => status !== 201)).toMatchObject(
        Array(20 - fit).fill({
          status: 409,
          body: {
            findings: expect.arrayContaining([
              expect.objectContaining({ code: 'budget-exceeded' }),
            ]),
          },
        }),
      );
      const { cluster } = site.at[1]['platform-2'];
      const { items } = await cluster.listRequests({ target, limit: 100 });
      expect(items.filter(item => item.owner === owner)).toHaveLength(fit);
      expect(await cluster.listBudgets({ owner, target })).toMatchObject([
        { measure, used },
      ]);
    },
  );
});
