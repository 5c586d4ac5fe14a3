import type { ClusterRef } from '@slipway/plugin-cluster-common';
import { range } from 'lodash';
import { eventually, Hopeless } from '../../system/harness/eventually';
import { describeLatency, percentile, round, timed } from '../figures';
import { orderedSpec, targetNames } from './shoots';
import type { Site } from './Site';

const patienceMs = 30_000;
const pollMs = 25;

/** From sending the vote until the API server has the Shoot. */
async function timeApproval(
  { garden, portal: { team } }: Site,
  cluster: ClusterRef,
): Promise<number> {
  const request = await team.file(cluster, {
    operation: 'create',
    spec: JSON.parse(JSON.stringify({ spec: orderedSpec })),
  });
  const { ms } = await timed(async () => {
    await team.approve(request);
    await eventually(() => garden.assertExists(cluster), patienceMs, pollMs);
  });
  await eventually(async () => {
    const { state, message } = await team.developer.cluster.getRequest(
      request.id,
    );
    if (state !== 'converging') {
      const Failure = state === 'running' ? Error : Hopeless;
      throw new Failure(`The request is ${state}: ${message}`);
    }
  }, patienceMs);
  return ms;
}

/** One request at a time. Nothing reconciles their Shoots, so they stay open. */
export async function measureApprovals(
  site: Site,
  count: number,
): Promise<void> {
  const { card, garden } = site;
  const directMs: number[] = [];
  const approvalMs: number[] = [];
  for (const turn of range(count)) {
    const target = targetNames[turn % targetNames.length];
    const direct = await timed(() =>
      garden.create({ target, name: `direct-${turn}` }, orderedSpec),
    );
    directMs.push(direct.ms);
    approvalMs.push(await timeApproval(site, { target, name: `new-${turn}` }));
  }
  card.report(
    `Approval to the Shoot's creation, in a fleet of ${round(garden.size)}`,
    [
      `creating a Shoot directly: ${describeLatency(directMs)}`,
      `from the approval: ${describeLatency(approvalMs)}`,
      `the first, on a fresh backend: ${round(approvalMs[0])} ms`,
    ],
    [
      {
        what: 'p95',
        value: percentile(approvalMs, 95) / 1000,
        unit: 's',
        limit: { atMost: 2 },
      },
    ],
  );
}
