import { startGarden } from '@slipway/sandbox';
import { join } from 'node:path';
import { Cleanups } from '../../harness/Cleanups';
import { repository } from '../../harness/folders';
import { startRealGarden } from '../../harness/garden';
import { startPortal } from '../../harness/portal';
import { startRelay } from '../../harness/relay';
import { Team } from '../../harness/Team';

export const noticeMs = 4000;

const cleanups = new Cleanups();

const locations = [
  'packages/backend/demo-org.yaml',
  'test/system/gardener/lifecycle/dependents.yaml',
].map(file => ({
  type: 'file',
  target: join(repository, file),
  rules: [{ allow: ['User', 'Group', 'Component'] }],
}));

async function startSite() {
  const older = cleanups.add(await startRealGarden('v1.107'));
  const newer = cleanups.add(await startRealGarden('v1.149'));
  const trial = cleanups.add(await startRealGarden('v1.107'));
  const standIn = cleanups.add(
    await startGarden({
      generation: 'v1.107',
      existingShoots: true,
      operationMs: 1500,
    }),
  );
  const network = cleanups.add(await startRelay(older));
  const trialNetwork = cleanups.add(await startRelay(trial));
  const portal = cleanups.add(
    await startPortal(
      {
        older: { kubeconfig: await older.kubeconfig('admin', network.url) },
        newer: { kubeconfig: await newer.kubeconfig('admin') },
        trial: {
          kubeconfig: await trial.kubeconfig('viewer', trialNetwork.url),
          readOnly: true,
        },
        'sandbox-gardener': { kubeconfig: standIn.kubeconfig() },
      },
      {
        catalog: { locations },
        cluster: { timing: { notice: { milliseconds: noticeMs } } },
      },
    ),
  );
  const team = await Team.signIn(portal);
  return { older, network, newer, trial, trialNetwork, portal, team };
}

/** One portal and its gardens, which are there once the first `beforeAll` has run. */
export const site = {} as Awaited<ReturnType<typeof startSite>>;

beforeAll(async () => {
  Object.assign(site, await startSite());
}, 480_000);
afterAll(() => cleanups.run());
