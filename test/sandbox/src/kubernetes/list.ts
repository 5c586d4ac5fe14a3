import { StatusError } from './errors';
import { apiVersionOf, type ResourceType } from './objects';
import type { Filter } from './selectors';
import type { Store } from './Store';

function readToken(token: string): { revision: number; after: string } {
  const [, revision, after] =
    /^(\d+)\/(.+)$/.exec(Buffer.from(token, 'base64url').toString()) ?? [];
  if (!after) throw new StatusError(400, 'invalid continue token');
  return { revision: Number(revision), after };
}

/** One page. Later pages show the objects as they were when the first was read. */
export function list(
  store: Store,
  type: ResourceType,
  filter: Filter,
  page: { limit: number; continue: string },
): object {
  const { revision, after } = page.continue
    ? readToken(page.continue)
    : { revision: store.revision, after: '' };
  const remaining = store
    .list(type.kind, revision)
    .filter(object => object.metadata.name > after && filter(object));
  const items = page.limit ? remaining.slice(0, page.limit) : remaining;
  const more = items.length < remaining.length && {
    continue: Buffer.from(
      `${revision}/${items[items.length - 1].metadata.name}`,
    ).toString('base64url'),
    remainingItemCount: remaining.length - items.length,
  };
  return {
    kind: `${type.kind}List`,
    apiVersion: apiVersionOf(type),
    metadata: { resourceVersion: String(revision), ...more },
    // Only lists of custom resources repeat the type on each item.
    items: items.map(({ kind, apiVersion, ...item }) => item),
  };
}
