import { STATUS_CODES } from 'node:http';
import type {
  ErrorRequestHandler,
  Request,
  RequestHandler,
  Response,
} from 'express';
import { z } from 'zod';

/** The User-Agent of stand-ins. Faults and small pages spare them. */
export const ownAgent = 'slipway-stand-in';

export interface Caller {
  userId: string;
  projectId: string;
  isAdmin: boolean;
}

/** Whom a token stands for, if it is valid and scoped to a project. */
export type Validate = (token: string) => Promise<Caller | undefined>;

export class Refusal extends Error {
  readonly status: number;
  /** Neutron's name for the error. */
  readonly type: string;

  constructor(status: number, message: string, type?: string) {
    super(message);
    this.status = status;
    this.type = type ?? `HTTP${STATUS_CODES[status]?.replaceAll(' ', '')}`;
  }
}

export const unauthorized = new Refusal(
  401,
  'The request you have made requires authentication.',
);

export function keystoneError({ status, message }: Refusal): object {
  return { error: { code: status, title: STATUS_CODES[status], message } };
}

export function isOwn(request: Request): boolean {
  return request.get('User-Agent') === ownAgent;
}

export function originOf(request: Request): string {
  return `${request.protocol}://${request.get('Host')}`;
}

export function urlOf(request: Request): URL {
  return new URL(request.originalUrl, originOf(request));
}

/** Express 4 does not pass on what an async handler throws. */
export function handle(
  handler: (request: Request, response: Response, caller: Caller) => unknown,
): RequestHandler {
  return async (request, response, next) => {
    try {
      await handler(request, response, response.locals.caller);
    } catch (error) {
      next(error);
    }
  };
}

/** The middleware in front of every service, which answers as Keystone does. */
export function requireToken(validate: Validate): RequestHandler {
  return (request, response, next) => {
    validate(request.get('X-Auth-Token') ?? '').then(caller => {
      response.locals.caller = caller;
      if (caller) next();
      else response.status(401).json(keystoneError(unauthorized));
    }, next);
  };
}

export function asRefusal(error: Error & { status?: unknown }): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof z.ZodError) {
    const [{ path, message }] = error.issues;
    return new Refusal(
      400,
      `Invalid input for ${path.join('/')}. Reason: ${message}.`,
    );
  }
  // Express's body parser gives its errors an HTTP status.
  return new Refusal(
    typeof error.status === 'number' ? error.status : 500,
    error.message,
  );
}

/** The end of a service's routes: anything else is a 404, and errors get its own form. */
export function answerErrors(
  bodyOf: (refusal: Refusal) => object | string,
): [RequestHandler, ErrorRequestHandler] {
  return [
    (_request, _response, next) =>
      next(new Refusal(404, 'The resource could not be found.')),
    (error, _request, response, _next) => {
      const refusal = asRefusal(error);
      response.status(refusal.status).send(bodyOf(refusal));
    },
  ];
}

/** A page that is full links to the next one, even if that turns out empty. */
export function pageOf<Item extends { id: string }>(
  request: Request,
  items: Item[],
  pageSize: number,
  unknownMarker: (marker: string) => Refusal,
): { page: Item[]; next?: URL } {
  const url = urlOf(request);
  const marker = url.searchParams.get('marker');
  const asked = Number(url.searchParams.get('limit'));
  if (!Number.isInteger(asked) || asked < 0)
    throw new Refusal(400, 'limit must be an integer of 0 or more');
  const start = items.findIndex(({ id }) => id === marker) + 1;
  if (marker && !start) throw unknownMarker(marker);
  const limit = Math.min(asked || Infinity, isOwn(request) ? 1000 : pageSize);
  const page = items.slice(start, start + limit);
  if (page.length < limit) return { page };
  url.searchParams.set('marker', page[limit - 1].id);
  return { page, next: url };
}

export const tagFilters = ['tags', 'tags-any', 'not-tags', 'not-tags-any'];

/** The four filters on tags that Nova and Neutron share. */
export function passesTagFilters(
  query: URLSearchParams,
  tags: string[],
): boolean {
  const has = (tag: string): boolean => tags.includes(tag);
  const [all, any, notAll, notAny] = tagFilters.map(filter =>
    query.getAll(filter).flatMap(list => list.split(',')),
  );
  return (
    all.every(has) &&
    (!any.length || any.some(has)) &&
    (!notAll.length || !notAll.every(has)) &&
    !notAny.some(has)
  );
}
