import { setTimeout as sleep } from 'node:timers/promises';
import express, {
  type Express,
  type NextFunction,
  type Request,
  type Response,
} from 'express';
import { z } from 'zod';
import { reviewAccess, reviewRules } from './access';
import { discoveryRouter } from './discovery';
import { internalError, StatusError } from './errors';
import { serveResource, type Api } from './serveResource';

export interface ServerFaults {
  /** Cuts every connection without an answer. */
  down?: boolean;
  /** Answers every request with this status. */
  status?: number;
  /** Goes with `status`. A 429 has `1` otherwise. */
  retryAfter?: string;
  delayMs?: number;
  /** Spares reads, watches, dry runs and access reviews. */
  writesOnly?: boolean;
  /** The faults end by themselves after this many requests. Open watches stay. */
  times?: number;
}

export interface ApiService {
  app: Express;
  setFaults(faults: ServerFaults): void;
  dropWatches(): void;
}

export interface ApiServiceOptions extends Api {
  authenticate(request: Request): string | undefined;
  /** The body of /version. */
  version: object;
  /** Works inside the service, where faults on the way to it are not felt. */
  internalUser: string;
}

function asStatusError(error: Error & { status?: unknown }): StatusError {
  if (error instanceof StatusError) return error;
  if (error instanceof z.ZodError)
    return new StatusError(400, z.prettifyError(error));
  // Express's body parser gives its errors an HTTP status.
  return typeof error.status === 'number'
    ? new StatusError(error.status, error.message)
    : internalError(error.message);
}

function isWrite({ method, path, query }: Request): boolean {
  return method !== 'GET' && !query.dryRun && !path.includes('/selfsubject');
}

/** A Kubernetes API server for the given resources, less its listener. */
export function apiService(options: ApiServiceOptions): ApiService {
  const { rulesOf } = options;
  const unfinished = new Set<Response>();
  let faults: ServerFaults = {};

  function faultsFor(request: Request, user?: string): ServerFaults {
    if (
      user === options.internalUser ||
      faults.times === 0 ||
      (faults.writesOnly && !isWrite(request))
    ) {
      return {};
    }
    if (faults.times) faults.times--;
    return faults;
  }

  async function receive(
    request: Request,
    response: Response,
    next: NextFunction,
  ): Promise<void> {
    const user = options.authenticate(request);
    response.locals.user = user;
    const { down, status, retryAfter, delayMs } = faultsFor(request, user);
    if (delayMs) await sleep(delayMs, undefined, { ref: false });
    if (down || request.socket.destroyed) {
      request.socket.destroy();
    } else if (status) {
      if (retryAfter || status === 429)
        response.set('Retry-After', retryAfter ?? '1');
      next(
        new StatusError(status, `the stand-in was told to answer ${status}`),
      );
    } else {
      next(user ? undefined : new StatusError(401, 'Unauthorized'));
    }
  }

  const app = express().disable('x-powered-by').disable('etag');
  app.use(receive);
  app.use(express.json({ limit: '3mb', type: ['json', '+json'] }));
  app.get('/version', (_, response) => response.json(options.version));
  app.use(discoveryRouter(options.resources));
  app.post(
    '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
    (request, response) => {
      response
        .status(201)
        .json(reviewAccess(rulesOf(response.locals.user), request.body));
    },
  );
  app.post(
    '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews',
    (request, response) => {
      response
        .status(201)
        .json(reviewRules(rulesOf(response.locals.user), request.body));
    },
  );
  app.use((request, response) => {
    serveResource(options, response.locals.user, request, response);
    if (response.writableEnded) return;
    unfinished.add(response);
    response.on('close', () => unfinished.delete(response));
  });
  app.use(
    (error: Error, _: Request, response: Response, _next: NextFunction) => {
      const { code, status } = asStatusError(error);
      response.status(code).json(status);
    },
  );

  const dropWatches = (): void =>
    unfinished.forEach(response => response.destroy());
  return {
    app,
    dropWatches,
    setFaults(next: ServerFaults): void {
      faults = { ...next };
      const { down, status, writesOnly, times } = faults;
      if ((down || status) && !writesOnly && !times) dropWatches();
    },
  };
}
