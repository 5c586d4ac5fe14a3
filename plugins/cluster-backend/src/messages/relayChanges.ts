import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { EventsService } from '@backstage/plugin-events-node';
import type { SignalsService } from '@backstage/plugin-signals-node';
import {
  inventoryEventTopic,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import { throttle } from 'lodash';
import type { Database, Topic } from '../database/Database';

const coalesceMs = 500;

/** Tells open pages and the catalog that there is something new to fetch. Returns what stops it. */
export function relayChanges(deps: {
  database: Database;
  signals: SignalsService;
  events: EventsService;
  logger: LoggerService;
}): () => void {
  const { database, signals, events, logger } = deps;
  const relay = (
    topic: Topic,
    publish: () => Promise<void>,
  ): { cancel(): void } => {
    const send = throttle(() => {
      publish().catch(error =>
        logger.warn(`Could not announce a change of ${topic}`, toError(error)),
      );
    }, coalesceMs);
    database.onChange(topic, send);
    return send;
  };
  const signal = (channel: string) => (): Promise<void> =>
    signals.publish({
      recipients: { type: 'broadcast' },
      channel,
      message: {},
    });

  const relays = [
    relay('requests', signal(signalChannels.requests)),
    relay('campaigns', signal(signalChannels.campaigns)),
    relay('clusters', signal(signalChannels.clusters)),
    relay('inventory', () =>
      events.publish({ topic: inventoryEventTopic, eventPayload: {} }),
    ),
  ];
  return () => relays.forEach(({ cancel }) => cancel());
}
