import { mockServices } from '@backstage/backend-test-utils';
import {
  resourceEntityV1alpha1Validator,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { ConflictError } from '@backstage/errors';
import { inventoryEventTopic } from '@slipway/plugin-cluster-common';
import { clusterEntity } from './clusterEntity';
import { ClusterEntityProvider } from './ClusterEntityProvider';

const cluster = (name: string, health = 'healthy'): any => ({
  target: 'garden',
  name,
  provider: 'gardener',
  owner: 'group:default/team-a',
  environment: 'staging',
  managed: true,
  status: { health },
});

const sleep = (ms: number) => new Promise(wake => setTimeout(wake, ms));
const pass = (seconds: number) => jest.advanceTimersByTimeAsync(seconds * 1000);

// Fake timers do not reach this module.
jest.mock('node:timers/promises', () => ({
  setTimeout: (ms: number) => new Promise(wake => setTimeout(wake, ms)),
}));
beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** Two replicas that share a catalog and a scheduler. A page has one cluster, and takes half a second. */
async function startReplicas(names: string[]) {
  const inventory = { names, failing: false };
  const listClusters = jest.fn(async ({ cursor = '' }) => {
    await sleep(500);
    if (cursor && inventory.failing) throw new Error('Unavailable');
    const [name, next] = inventory.names.filter(other => other > cursor);
    return { items: [cluster(name)], pageInfo: { nextCursor: next && name } };
  });
  const held = new Set<string>();
  const catalog = {
    getEntityFacets: jest.fn(async ({ facets: [facet] }) => ({
      facets: {
        [facet]: [...held].map(name => ({ value: `garden/${name}`, count: 1 })),
      },
    })),
  };
  const applyMutation = jest.fn(async ({ type, added, removed }) => {
    expect(type).toBe('delta');
    added.forEach(({ entity }) => held.add(entity.metadata.name));
    removed.forEach(({ entityRef }) =>
      held.delete(entityRef.replace('resource:garden/', '')),
    );
  });

  let running: AbortController | undefined;
  async function startReplica() {
    const events = mockServices.events.mock();
    const scheduler = mockServices.scheduler.mock({
      async triggerTask() {
        if (running) throw new ConflictError('The task is running');
        running = new AbortController();
        const [{ fn }] = scheduler.scheduleTask.mock.calls[0];
        fn(running.signal).then(() => (running = undefined));
      },
    });
    await new ClusterEntityProvider({
      client: { listClusters },
      auth: mockServices.auth(),
      catalog,
      events,
      scheduler,
      logger: mockServices.logger.mock(),
    }).connect({ applyMutation, refresh: jest.fn() });
    const [{ onEvent, topics }] = events.subscribe.mock.calls[0];
    expect(topics).toEqual([inventoryEventTopic]);
    return () => onEvent({ topic: inventoryEventTopic, eventPayload: {} });
  }
  const announce = [await startReplica(), await startReplica()];
  return {
    inventory,
    announce,
    applyMutation,
    inCatalog: () => [...held].sort(),
    copies: () =>
      listClusters.mock.calls.filter(([{ cursor }]) => !cursor).length,
    timeOut: () => running.abort(),
  };
}

describe('clusters in the catalog', () => {
  it('are valid Resources with their owner, the same whatever their status', async () => {
    const entity = clusterEntity(cluster('shop'));
    expect(await resourceEntityV1alpha1Validator.check(entity)).toBe(true);
    expect(stringifyEntityRef(entity)).toBe('resource:garden/shop');
    expect(entity.spec).toEqual({
      type: 'kubernetes-cluster',
      owner: 'group:default/team-a',
    });
    expect(clusterEntity(cluster('shop', 'unhealthy'))).toEqual(entity);
  });

  it('are copied a page at a time, once for a burst of events, and then left alone', async () => {
    const { inventory, announce, applyMutation, inCatalog } =
      await startReplicas(['a']);
    await pass(60);
    expect(inCatalog()).toEqual(['a']);

    applyMutation.mockClear();
    inventory.names = ['a', 'b'];
    await Promise.all([announce[0](), announce[0](), announce[0]()]);
    await pass(60);
    expect(inCatalog()).toEqual(['a', 'b']);
    expect(applyMutation.mock.calls.map(([{ added }]) => added.length)).toEqual(
      [1, 1],
    );
  });

  it('are removed by a replica that did not add them', async () => {
    const { inventory, announce, inCatalog } = await startReplicas(['a']);
    await pass(60);
    inventory.names = ['a', 'b'];
    await announce[0]();
    await pass(60);
    expect(inCatalog()).toEqual(['a', 'b']);

    inventory.names = ['a'];
    await announce[1]();
    await pass(60);
    expect(inCatalog()).toEqual(['a']);
  });

  it('are copied for a tenth of the time while events stream to both replicas, and end up current', async () => {
    const { inventory, announce, copies, inCatalog } = await startReplicas([
      'a',
      'b',
    ]);
    for (let event = 0; event < 600; event++) {
      inventory.names = ['a', `b${event}`];
      await announce[event % 2]();
      await pass(0.5);
    }
    expect(copies()).toBeGreaterThan(25);
    expect(copies()).toBeLessThanOrEqual(30);
    await pass(12);
    expect(inCatalog()).toEqual(['a', 'b599']);
  });

  it('stay after a read that fails midway, and are copied again without another event', async () => {
    const { inventory, announce, inCatalog } = await startReplicas([
      'a',
      'b',
      'c',
    ]);
    await pass(60);
    Object.assign(inventory, { names: ['a', 'c'], failing: true });
    await announce[0]();
    await pass(60);
    expect(inCatalog()).toEqual(['a', 'b', 'c']);

    inventory.failing = false;
    await pass(20);
    expect(inCatalog()).toEqual(['a', 'c']);
  });

  it('are not written by a copy that has outlasted its turn', async () => {
    const { inCatalog, timeOut } = await startReplicas(['a', 'b']);
    await pass(1.75);
    timeOut();
    await pass(0.5);
    expect(inCatalog()).toEqual(['a']);
    await pass(20);
    expect(inCatalog()).toEqual(['a', 'b']);
  });
});
