import { mockServices } from '@backstage/backend-test-utils';
import {
  resourceEntityV1alpha1Validator,
  stringifyEntityRef,
} from '@backstage/catalog-model';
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

async function connect(listClusters: jest.Mock) {
  const events = mockServices.events.mock();
  const applyMutation = jest.fn();
  const provider = new ClusterEntityProvider({
    client: { listClusters },
    events,
    scheduler: mockServices.scheduler.mock(),
    logger: mockServices.logger.mock(),
  });
  await provider.connect({ applyMutation, refresh: jest.fn() });
  const [{ onEvent, topics }] = events.subscribe.mock.calls[0];
  expect(topics).toEqual([inventoryEventTopic]);
  return {
    applyMutation,
    announce: () => onEvent({ topic: inventoryEventTopic, eventPayload: {} }),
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

  it('are copied from every page, once for a burst of events', async () => {
    const { applyMutation, announce } = await connect(
      jest.fn(async ({ cursor }) =>
        cursor
          ? { items: [cluster('b')], pageInfo: {} }
          : { items: [cluster('a')], pageInfo: { nextCursor: 'next' } },
      ),
    );
    await Promise.all([announce(), announce(), announce()]);
    expect(
      applyMutation.mock.calls.map(([{ entities }]) =>
        entities.map(({ entity }) => entity.metadata.name),
      ),
    ).toEqual([['a', 'b']]);
  });

  it('stay as they are when the list fails, and are copied at the next event', async () => {
    const { applyMutation, announce } = await connect(
      jest
        .fn()
        .mockRejectedValueOnce(new Error('Unavailable'))
        .mockResolvedValue({ items: [cluster('a')], pageInfo: {} }),
    );
    await announce();
    expect(applyMutation).not.toHaveBeenCalled();
    await announce();
    expect(applyMutation).toHaveBeenCalledTimes(1);
  });
});
