import type { Cloud } from './Cloud';
import { demand } from './errors';
import type { Api, Json } from './types';

export interface Call {
  cloud: Cloud;
  /** The named parts of the path. */
  params: Record<string, string>;
  query: URLSearchParams;
  body: Json;
  /** The bytes of an upload. */
  media?: Buffer;
  /** Made by the stand-ins themselves, which wait for nothing. */
  isOwn: boolean;
  /** When what the call starts is finished. */
  dueAt: number;
  /** The code with which its operation is to fail. */
  operationError?: string;
  may(permission: string, project: string): boolean;
  /** Refuses the call unless the caller has the permission. */
  need(permission: string, project: string): void;
}

export interface Route {
  api: Api;
  method: string;
  pattern: RegExp;
  isWrite: boolean;
  /** No answer is a 204. */
  serve(call: Call): Json | Buffer | void;
}

/** `METHOD /path` with `{name}` for a segment, the permission needed in `{project}` if any, and what serves it. */
export type RouteRow = [string, string | undefined, Route['serve']];

const readsByPost =
  /(getIamPolicy|testIamPermissions|listInstances|wait|signBlob)$/;

export function routesOf(api: Api, rows: RouteRow[]): Route[] {
  return rows.map(([line, permission, serve]) => {
    const [method, path] = line.split(' ');
    return {
      api,
      method,
      pattern: new RegExp(`^${path.replace(/\{(\w+)\}/g, '(?<$1>[^/:]+)')}$`),
      isWrite: method !== 'GET' && !readsByPost.test(path),
      serve(call: Call): Json | Buffer | void {
        if (permission) call.need(permission, call.params.project);
        return serve(call);
      },
    };
  });
}

/** One page of a list. An empty one has no array. */
export function page(
  { cloud, query }: Call,
  field: string,
  all: Json[],
  usual: number = 500,
  most: number = usual,
): Json {
  const asked =
    Number(query.get('maxResults') ?? query.get('pageSize')) || usual;
  const token = query.get('pageToken') || 'from-0';
  demand(/^from-\d+$/.test(token), 'The page token is not valid.');
  const start = Number(token.slice('from-'.length));
  const end = start + Math.min(asked, most, cloud.pageSize);
  const items = all.slice(start, end);
  return {
    ...(items.length > 0 && { [field]: items }),
    ...(end < all.length && { nextPageToken: `from-${end}` }),
  };
}
