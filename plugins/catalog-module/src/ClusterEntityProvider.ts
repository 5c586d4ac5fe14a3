import type {
  AuthService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { EventsService } from '@backstage/plugin-events-node';
import {
  type ClusterClient,
  clusterAnnotation,
  inventoryEventTopic,
} from '@slipway/plugin-cluster-common';
import { clusterEntity } from './clusterEntity';
import { CopySchedule } from './CopySchedule';
import type { KubernetesAnnotations } from './KubernetesAnnotations';

interface Dependencies {
  client: Pick<ClusterClient, 'listClusters'>;
  annotations?: KubernetesAnnotations;
  auth: AuthService;
  catalog: Pick<CatalogService, 'getEntityFacets'>;
  events: EventsService;
  scheduler: SchedulerService;
  logger: LoggerService;
}

/** Keeps a copy of the inventory in the catalog. */
export class ClusterEntityProvider implements EntityProvider {
  constructor(private readonly deps: Dependencies) {}

  getProviderName(): string {
    return 'cluster-inventory';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const id = this.getProviderName();
    const schedule = new CopySchedule(id, this.deps);
    await schedule.start(signal => this.copy(connection, signal));
    await this.deps.events.subscribe({
      id,
      topics: [inventoryEventTopic],
      // Not waiting for the copy, as the publisher and later events would too.
      onEvent: async () => schedule.ask(),
    });
  }

  /**
   * Holds one page of entities at a time. Of each, the catalog writes only
   * those whose hash differs. Nothing is removed unless every page was read.
   */
  private async copy(
    connection: EntityProviderConnection,
    signal: AbortSignal,
  ): Promise<void> {
    const locationKey = this.getProviderName();
    const { annotations } = this.deps;
    await annotations?.refresh();
    const gone = await this.refsInCatalog();
    let cursor: string | undefined;
    do {
      const page = await this.deps.client.listClusters({ limit: 500, cursor });
      // Past the task's timeout, another replica may have copied a later state.
      signal.throwIfAborted();
      const entities = page.items.map(cluster =>
        clusterEntity(cluster, annotations?.of(cluster)),
      );
      entities.forEach(entity => gone.delete(stringifyEntityRef(entity)));
      cursor = page.pageInfo.nextCursor;
      await connection.applyMutation({
        type: 'delta',
        added: entities.map(entity => ({ entity, locationKey })),
        removed: cursor
          ? []
          : [...gone].map(entityRef => ({ entityRef, locationKey })),
      });
    } while (cursor);
  }

  /**
   * Asked and not remembered, since any replica may have made the last copy.
   * An entity that is still to be processed is missing, until a later copy.
   */
  private async refsInCatalog(): Promise<Set<string>> {
    const { auth, catalog } = this.deps;
    // A facet is one query on an index, where a list would read each entity.
    const facet = `metadata.annotations.${clusterAnnotation}`;
    const { facets } = await catalog.getEntityFacets(
      { facets: [facet] },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return new Set(facets[facet].map(({ value }) => `resource:${value}`));
  }
}
