import { stringifyEntityRef } from '@backstage/catalog-model';
import type {
  CatalogService,
  EntityProviderConnection,
  EntityProviderMutation,
} from '@backstage/plugin-catalog-node';
import { hash } from 'node:crypto';

export interface Copies {
  /** How many entities it was offered. */
  offered: number;
  /** The catalog compares hashes, so these alone would write to it. */
  differing: number;
  entities: number;
}

/** Takes the copies of the inventory in the catalog's place, and keeps only each entity's hash. */
export class CatalogStandIn implements EntityProviderConnection {
  readonly copies: Copies = { offered: 0, differing: 0, entities: 0 };
  private readonly hashes = new Map<string, string>();

  async applyMutation(mutation: EntityProviderMutation): Promise<void> {
    if (mutation.type !== 'delta' || mutation.removed.length > 0) {
      throw new Error('The stand-in for the catalog only adds and replaces.');
    }
    for (const { entity } of mutation.added) {
      const ref = stringifyEntityRef(entity);
      const digest = hash('sha1', JSON.stringify(entity), 'base64');
      this.copies.offered++;
      this.copies.differing += digest === this.hashes.get(ref) ? 0 : 1;
      this.hashes.set(ref, digest);
    }
    this.copies.entities = this.hashes.size;
  }

  async refresh(): Promise<void> {
    this.copies.differing++;
  }

  /** Has one facet, whatever its name: that of the clusters' refs. */
  readonly getEntityFacets: CatalogService['getEntityFacets'] = async ({
    facets: [facet],
  }) => ({
    facets: {
      [facet]: [...this.hashes.keys()].map(ref => ({
        value: ref.slice('resource:'.length),
        count: 1,
      })),
    },
  });
}
