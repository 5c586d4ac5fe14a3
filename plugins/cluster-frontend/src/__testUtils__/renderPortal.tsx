import './desktopScreen';
import {
  createFrontendModule,
  discoveryApiRef,
  fetchApiRef,
  coreApis,
  type ExtensionDefinition,
} from '@backstage/frontend-plugin-api';
import { renderTestApp } from '@backstage/frontend-test-utils';
import { catalogApiRef, entityRouteRef } from '@backstage/plugin-catalog-react';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { act, configure } from '@testing-library/react';
import { frontendPlugin } from '../plugin';
import { templateRouteRef } from '../routes';
import { pageOf, profile, targets } from './clusterFixtures';

// The first test of a file waits while the lazily loaded page is compiled.
configure({ asyncUtilTimeout: 20_000 });
jest.setTimeout(90_000);

/** A JSON body, a `Response`, or a function of the query that gives either. */
type Answer = object | ((query: URLSearchParams) => object);

export const never = () => new Promise(() => {});

export const refusal = (status: number, message: string) => () =>
  new Response(
    JSON.stringify({
      error: { name: 'Error', message },
      response: { statusCode: status },
    }),
    { status, headers: { 'content-type': 'application/json' } },
  );

/** Runs the real plugin and client against canned answers of the backend. */
export function renderPortal(
  path: string,
  given: Record<string, Answer>,
  { signals = true, extensions = [] as ExtensionDefinition[] } = {},
) {
  const answers: Record<string, Answer> = {
    '/me': profile,
    '/targets': { items: [targets.real, targets.sandbox] },
    '/requests': pageOf([]),
    '/campaigns': pageOf([]),
    ...given,
  };
  const posts: { path: string; body: unknown }[] = [];
  const listeners = new EventTarget();

  async function fetch(input: RequestInfo | URL, init?: RequestInit) {
    const { pathname, searchParams } = new URL(`${input}`);
    if (init?.body) {
      posts.push({ path: pathname, body: JSON.parse(`${init.body}`) });
    }
    const answer = answers[pathname] ?? refusal(404, `Nothing at ${pathname}`);
    const result = await (typeof answer === 'function'
      ? answer(searchParams)
      : answer);
    return result instanceof Response
      ? result
      : new Response(JSON.stringify(result));
  }

  function subscribe(channel: string, onMessage: (message: never) => void) {
    const listener = () => onMessage({} as never);
    listeners.addEventListener(channel, listener);
    return {
      unsubscribe: () => listeners.removeEventListener(channel, listener),
    };
  }

  const owners = {
    facets: {
      'relations.ownedBy': [{ value: 'group:default/team-a', count: 1 }],
    },
  };
  const app = renderTestApp({
    features: [
      frontendPlugin,
      createFrontendModule({
        pluginId: 'app',
        extensions,
      }),
    ],
    initialRouteEntries: [path],
    mountedRoutes: {
      '/catalog/:namespace/:kind/:name': entityRouteRef,
      '/create/:namespace/:templateName': templateRouteRef,
    },
    apis: [
      [discoveryApiRef, { getBaseUrl: async () => 'http://backend.test' }],
      [fetchApiRef, { fetch }],
      [catalogApiRef, { getEntityFacets: async () => owners }],
      ...(signals ? [[signalApiRef, { subscribe }] as const] : []),
    ],
  });

  return {
    answers,
    posts,
    search: () =>
      app.apis.get(coreApis.appHistory)!.getSnapshot().location.search,
    signal: (channel: string) =>
      act(async () => void listeners.dispatchEvent(new Event(channel))),
  };
}
