import type { MetricAttributes } from '@backstage/backend-plugin-api/alpha';
import { metricsServiceMock } from '@backstage/backend-test-utils/alpha';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { pickBy } from 'lodash';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { order, startWorld } from '../__testUtils__/startWorld';

const { verify, apply } = gardenerSteps;
const target = 'garden';

function recordMetrics() {
  type Point = MetricAttributes & { value: number };
  const points: Record<string, Point[]> = {};
  const collectors: (() => unknown)[] = [];
  const instrument = (name: string) => {
    points[name] = [];
    const record = (value: number, labels?: MetricAttributes) => {
      points[name].push({ value, ...labels });
    };
    return {
      add: record,
      record,
      addCallback(callback: (gauge: { observe: typeof record }) => unknown) {
        collectors.push(() => {
          points[name] = [];
          return callback({ observe: record });
        });
      },
      removeCallback() {},
    };
  };
  return {
    factory: metricsServiceMock.mock({
      createCounter: instrument,
      createHistogram: instrument,
      createObservableGauge: instrument,
    }).factory,
    async collect() {
      await Promise.all(collectors.map(collect => collect()));
      // The scheduler has metrics too.
      return pickBy(points, (_, name) => name.startsWith('cluster.'));
    },
  };
}

describe.each(databases.eachSupportedId())('metrics on %s', databaseId => {
  it('tell of requests, steps and lag, and name no cluster, request or person', async () => {
    const { factory, collect } = recordMetrics();
    const world = await startWorld(databaseId, {
      services: [factory],
      cluster: { timing: { lease: '5s' } },
    });
    await world.carryOut();
    const failing = await world.approved(order({ name: 'till' }));
    await world.runStep(failing, verify.id);
    await world.createShoot('till');
    await world.runStep(failing, apply.id);
    await world.as('developer').createRequest(order({ name: 'web' }));

    const seconds = expect.any(Number);
    const step = (id: string, outcome: string) => ({
      value: seconds,
      target,
      step: id,
      outcome,
    });
    const { 'cluster.requests.open': open, ...others } = await collect();
    expect(others).toEqual({
      'cluster.requests.transitions': [
        ...['pending', 'approved', 'running', 'converging', 'succeeded'],
        ...['pending', 'approved', 'running', 'failed', 'pending'],
      ].map(state => ({ value: 1, target, state })),
      'cluster.requests.wait.duration': Array(2).fill({
        value: seconds,
        target,
      }),
      'cluster.steps.duration': [
        step(verify.id, 'succeeded'),
        step(apply.id, 'succeeded'),
        step(verify.id, 'succeeded'),
        step(apply.id, 'failed'),
      ],
      'cluster.targets.lag': [{ value: seconds, target }],
      'cluster.targets.observed': [{ value: 1, target }],
    });
    expect(open).toEqual([
      { value: 1, target, state: 'pending' },
      { value: 0, target, state: 'approved' },
      { value: 0, target, state: 'running' },
      { value: 0, target, state: 'converging' },
    ]);

    world.garden.setFaults({ down: true });
    world.garden.dropWatches();
    await eventually(async () =>
      expect((await collect())['cluster.targets.observed'][0].value).toBe(0),
    );
    await world.knex('targets').decrement('last_seen_at', 3600_000);
    const [{ value: lag }] = (await collect())['cluster.targets.lag'];
    expect(Math.floor(lag / 3600)).toBe(1);
  });
});
