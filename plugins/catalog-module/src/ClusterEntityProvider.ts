import type {
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type {
  DeferredEntity,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { EventsService } from '@backstage/plugin-events-node';
import {
  type ClusterClient,
  inventoryEventTopic,
} from '@slipway/plugin-cluster-common';
import { clusterEntity } from './clusterEntity';

interface Dependencies {
  client: Pick<ClusterClient, 'listClusters'>;
  events: EventsService;
  scheduler: SchedulerService;
  logger: LoggerService;
}

/** Copies the inventory to the catalog when it changes, and now and then in case an event was lost. */
export class ClusterEntityProvider implements EntityProvider {
  private lastCopy: Promise<void> = Promise.resolve();
  private queued = false;

  constructor(private readonly deps: Dependencies) {}

  getProviderName(): string {
    return 'cluster-inventory';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const id = this.getProviderName();
    const refresh = (): Promise<void> => this.queueCopy(connection);
    await this.deps.events.subscribe({
      id,
      topics: [inventoryEventTopic],
      onEvent: refresh,
    });
    await this.deps.scheduler.scheduleTask({
      id,
      frequency: { minutes: 10 },
      timeout: { minutes: 5 },
      initialDelay: { seconds: 30 },
      fn: refresh,
    });
  }

  /** A copy that is under way may have missed the change, so one more follows it, however many ask. */
  private queueCopy(connection: EntityProviderConnection): Promise<void> {
    if (!this.queued) {
      this.queued = true;
      this.lastCopy = this.lastCopy
        .then(() => {
          this.queued = false;
          return this.copy(connection);
        })
        .catch(error =>
          this.deps.logger.warn(
            'Could not copy the clusters to the catalog',
            toError(error),
          ),
        );
    }
    return this.lastCopy;
  }

  private async copy(connection: EntityProviderConnection): Promise<void> {
    const entities: DeferredEntity[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.deps.client.listClusters({ limit: 500, cursor });
      entities.push(
        ...page.items.map(cluster => ({
          entity: clusterEntity(cluster),
          locationKey: this.getProviderName(),
        })),
      );
      cursor = page.pageInfo.nextCursor;
    } while (cursor);
    await connection.applyMutation({ type: 'full', entities });
  }
}
