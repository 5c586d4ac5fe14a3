import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { type RealGarden, startRealGarden } from '../harness/garden';
import { type Portal, startPortal } from '../harness/portal';
import { type Relay, startRelay } from '../harness/relay';
import { whenClosed } from '../harness/requests';
import { runbookShootSpec } from '../harness/runbook';

const cleanups = new Cleanups();
let garden: RealGarden;
let network: Relay;
let portal: Portal;

beforeAll(async () => {
  garden = cleanups.add(await startRealGarden('v1.107'));
  network = cleanups.add(await startRelay(garden));
  const kubeconfig = await garden.kubeconfig('admin', network.url);
  portal = cleanups.add(await startPortal({ garden: { kubeconfig } }));
});

afterAll(() => cleanups.run());

function createIntent(name: string) {
  const spec = { spec: runbookShootSpec() };
  return { operation: 'create' as const, target: 'garden', name, spec };
}

it('shows clusters as unknown while their target is unreachable, then catches up', async () => {
  const { cluster } = await portal.signIn('developer');
  const expectStatus = (name: string, status: object) =>
    eventually(async () =>
      expect(
        await cluster.getCluster({ target: 'garden', name }),
      ).toMatchObject({ status }),
    );
  await garden.shoots.create('steady', runbookShootSpec());
  await expectStatus('steady', { phase: 'ready', health: 'healthy' });

  await network.stop();
  try {
    await expectStatus('steady', {
      phase: 'unknown',
      health: 'unknown',
      lastSeen: { at: expect.any(String), phase: 'ready', health: 'healthy' },
    });
    await expect(cluster.plan(createIntent('blind'))).rejects.toMatchObject({
      statusCode: 503,
    });
    await garden.shoots.create('meanwhile', runbookShootSpec());
  } finally {
    await network.start();
  }

  await expectStatus('steady', { phase: 'ready', health: 'healthy' });
  await expectStatus('meanwhile', { phase: 'ready' });
});

it('finishes a run whose backend was killed just after its write, making nothing twice', async () => {
  const developer = await portal.signIn('developer');
  const approver = await portal.signIn('platform-1');
  const { id, plan } = await developer.cluster.createRequest(
    createIntent('survivor'),
  );
  const written = network.loseNextAnswer();
  await approver.cluster.approve(id, { digest: plan.digest });
  await written;
  expect((await developer.cluster.getRequest(id)).state).toBe('running');

  await portal.replicas[0].kill();
  const [{ metadata }] = await garden.shoots.named('survivor');
  await portal.replicas[0].start();

  expect(await whenClosed(developer, id)).toMatchObject({ state: 'succeeded' });
  expect(await garden.shoots.named('survivor')).toMatchObject([
    { metadata: { uid: metadata?.uid } },
  ]);
  expect(network.writes).toHaveLength(1);
  const { timeline } = await developer.cluster.getRequest(id);
  const audit = await approver.api<any>('/cluster/audit/verify');
  expect(audit.ok).toBe(true);
  expect(audit.entries).toBeGreaterThanOrEqual(timeline.length);
});
