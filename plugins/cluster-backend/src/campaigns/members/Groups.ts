import type { AuthService } from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import leven from 'leven';
import { minBy } from 'lodash';

export interface GroupsDeps {
  auth: AuthService;
  catalog: CatalogService;
}

/** A search compares a name with every group's, so a file of nothing but wrong owners gets only some hints. */
const mostComparisons = 200_000;
const mostTypos = 2;

function nameOf(ref: string): string {
  return ref.slice(ref.indexOf('/') + 1);
}

/** The catalog's groups at one moment. */
export class Groups {
  private readonly nearest = new Map<string, string | undefined>();

  private constructor(private readonly refs: Set<string>) {}

  /** One call, however many owners are checked. */
  static async read({ auth, catalog }: GroupsDeps): Promise<Groups> {
    const { items } = await catalog.getEntities(
      {
        filter: { kind: 'Group' },
        fields: ['kind', 'metadata.namespace', 'metadata.name'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return new Groups(new Set(items.map(stringifyEntityRef)));
  }

  has(ref: string): boolean {
    return this.refs.has(ref);
  }

  /** The group that a typing mistake, or another namespace, would explain. */
  nearMissOf(ref: string): string | undefined {
    const { nearest, refs } = this;
    if (!nearest.has(ref) && nearest.size * refs.size < mostComparisons) {
      const typosIn = (other: string): number =>
        leven(nameOf(ref), nameOf(other), { maxDistance: mostTypos + 1 });
      const best = minBy([...refs], typosIn);
      nearest.set(ref, best && typosIn(best) <= mostTypos ? best : undefined);
    }
    return nearest.get(ref);
  }
}
