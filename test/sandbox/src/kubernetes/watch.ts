import type { ServerResponse } from 'node:http';
import { StatusError } from './errors';
import { apiVersionOf, type ResourceType } from './objects';
import type { Filter } from './selectors';
import type { Change, Store } from './Store';

const bookmarkMs = 60_000;
const defaultTimeoutSeconds = 1800;

/** Streams changes as JSON lines until the timeout, or until either side closes the response. */
export function watch(
  store: Store,
  type: ResourceType,
  filter: Filter,
  options: {
    resourceVersion: number;
    timeoutSeconds: number;
    allowWatchBookmarks: boolean;
  },
  response: ServerResponse,
): void {
  const send = (event: string, object: object): void => {
    if (!response.writableEnded)
      response.write(`${JSON.stringify({ type: event, object })}\n`);
  };
  const sendChange = ({ object, previous, removed }: Change): void => {
    if (object.kind !== type.kind) return;
    const wasSelected = previous !== undefined && filter(previous);
    if (!removed && filter(object))
      send(wasSelected ? 'MODIFIED' : 'ADDED', object);
    else if (wasSelected) send('DELETED', object);
  };
  const sendBookmark = (): void => {
    if (!options.allowWatchBookmarks) return;
    send('BOOKMARK', {
      kind: type.kind,
      apiVersion: apiVersionOf(type),
      metadata: { resourceVersion: String(store.revision) },
    });
  };

  response
    .writeHead(200, { 'Content-Type': 'application/json' })
    .flushHeaders();
  try {
    if (options.resourceVersion)
      store.changesSince(options.resourceVersion).forEach(sendChange);
    else
      store
        .list(type.kind)
        .filter(filter)
        .forEach(object => send('ADDED', object));
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    send('ERROR', error.status);
    response.end();
    return;
  }

  const unsubscribe = store.subscribe(sendChange);
  const bookmarks = setInterval(sendBookmark, bookmarkMs);
  const timeout = setTimeout(
    () => {
      sendBookmark();
      response.end();
    },
    (options.timeoutSeconds || defaultTimeoutSeconds) * 1000,
  );
  response.on('close', () => {
    unsubscribe();
    clearInterval(bookmarks);
    clearTimeout(timeout);
  });
}
