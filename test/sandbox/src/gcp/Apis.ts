import { mapValues } from 'lodash';
import type { Access } from './Access';
import type { Cloud } from './Cloud';
import { computeRoutes } from './compute/computeRoutes';
import type { Operations } from './compute/Operations';
import { dnsRoutes } from './dns';
import { GoogleError } from './errors';
import { iamRoutes } from './iam';
import { projectNumbers, resourceManagerRoutes } from './resourceManager';
import type { Route } from './routes';
import { isEnabled, serviceUsageRoutes } from './serviceUsage';
import { storageRoutes } from './storage';
import type { Json } from './types';

export interface ApiRequest {
  method: string;
  url: URL;
  body: Json;
  media?: Buffer;
}

/** Finds what serves a request, and sees to it that the API is on and the caller allowed. */
export class Apis {
  private readonly cloud: Cloud;
  private readonly access: Access;
  private readonly routes: Route[];

  constructor(cloud: Cloud, access: Access, operations: Operations) {
    this.cloud = cloud;
    this.access = access;
    this.routes = [
      ...computeRoutes(operations),
      ...dnsRoutes,
      ...storageRoutes,
      ...serviceUsageRoutes,
      ...resourceManagerRoutes,
      ...iamRoutes(access),
    ];
  }

  routeOf({ method, url }: ApiRequest): Route {
    const route = this.routes.find(
      each => each.method === method && each.pattern.test(url.pathname),
    );
    // Not a 404, which a client would take for a resource that is gone.
    if (!route)
      throw new GoogleError(
        400,
        'invalid',
        `The stand-in does not serve ${method} ${url.pathname}.`,
      );
    return route;
  }

  /** Without an account, the caller is one of the stand-ins. */
  serve(
    request: ApiRequest,
    account?: string,
    operationError?: string,
  ): ReturnType<Route['serve']> {
    const { cloud, access } = this;
    const { url, body, media } = request;
    const { api, pattern, serve } = this.routeOf(request);
    const params = mapValues({ ...pattern.exec(url.pathname)?.groups }, part =>
      decodeURIComponent(part),
    );
    const project =
      params.project === '-'
        ? /@([^.]+)/.exec(params.email)?.[1]
        : params.project;
    if (
      account &&
      project &&
      project in projectNumbers &&
      !isEnabled(cloud, project, `${api}.googleapis.com`)
    ) {
      throw new GoogleError(
        403,
        'accessNotConfigured',
        `${api}.googleapis.com has not been used in project ${project} before or it is disabled.`,
      );
    }
    const may = (permission: string, where: string): boolean =>
      !account || access.may(account, permission, where);
    return serve({
      cloud,
      params,
      query: url.searchParams,
      body,
      media,
      isOwn: !account,
      dueAt: Date.now() + (account ? cloud.operationMs : 0),
      operationError,
      may,
      need(permission: string, where: string): void {
        if (!may(permission, where)) {
          throw new GoogleError(
            403,
            'forbidden',
            `Required '${permission}' permission for 'projects/${where}'`,
          );
        }
      },
    });
  }

  call(method: string, path: string, body: Json = {}): Json {
    const url = new URL(path, 'http://127.0.0.1');
    const answer: Json = this.serve({ method, url, body }) ?? {};
    if (!answer.error) return answer;
    const [{ code, message }] = answer.error.errors;
    throw new GoogleError(answer.httpErrorStatusCode, code, message);
  }
}
