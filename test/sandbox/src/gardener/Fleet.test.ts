import { gardensUnderTest } from '../__testUtils__/gardens';

const start = gardensUnderTest();

it('keeps a fleet changing, and reconciles a Shoot of it that somebody changes', async () => {
  const { send, until } = await start({
    generation: 'v1.149',
    fleet: { shoots: 10, changesPerSecond: 100 },
    reconcile: true,
  });
  const { items } = (await send('GET', '')).body;
  expect(new Set(items.map(shoot => shoot.spec.dns.domain)).size).toBe(10);

  const isWell = ({ status }) =>
    status.lastOperation.state === 'Succeeded' &&
    status.conditions.every(condition => condition.status === 'True');
  await until('fleet-00010', shoot => !isWell(shoot));
  await until('fleet-00010', isWell);

  const sleep = { spec: { hibernation: { enabled: true } } };
  expect((await send('PATCH', '/fleet-00010', sleep)).code).toBe(200);
  await until('fleet-00010', shoot => shoot.status.hibernated);
}, 30_000);
