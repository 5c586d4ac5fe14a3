import { mockServices } from '@backstage/backend-test-utils';
import {
  inventoryEventTopic,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import { EventEmitter } from 'node:events';
import type { Database } from '../database/Database';
import { relayChanges } from './relayChanges';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

function startRelay() {
  const changes = new EventEmitter();
  const signals = { publish: jest.fn(async (_signal: object) => {}) };
  const events = mockServices.events.mock({ publish: async () => {} });
  const logger = mockServices.logger.mock();
  relayChanges({
    database: { onChange: changes.on.bind(changes) } as unknown as Database,
    signals,
    events,
    logger,
  });
  return { changes, signals, events, logger };
}

it.each(['requests', 'campaigns', 'clusters'] as const)(
  'signals 100 changes of %s a second twice a second, with nothing in them, and loses no last one',
  topic => {
    const { changes, signals } = startRelay();
    changes.emit(topic);
    expect(signals.publish).toHaveBeenCalledTimes(1);
    for (let change = 0; change < 1020; change++) {
      jest.advanceTimersByTime(10);
      changes.emit(topic, { name: 'shop' });
    }
    expect(signals.publish).toHaveBeenCalledTimes(21);
    jest.advanceTimersByTime(60_000);

    expect(signals.publish.mock.calls.flat()).toEqual(
      Array(22).fill({
        recipients: { type: 'broadcast' },
        channel: signalChannels[topic],
        message: {},
      }),
    );
  },
);

it('tells the catalog of the inventory only, and outlives a signal that fails', async () => {
  const { changes, signals, events, logger } = startRelay();
  signals.publish.mockRejectedValueOnce(new Error('No bus.'));
  for (const topic of ['clusters', 'clusters', 'inventory']) {
    changes.emit(topic);
  }
  await jest.advanceTimersByTimeAsync(1000);

  expect(logger.warn).toHaveBeenCalledTimes(1);
  expect(signals.publish).toHaveBeenCalledTimes(2);
  expect(events.publish.mock.calls).toEqual([
    [{ topic: inventoryEventTopic, eventPayload: {} }],
  ]);
});
