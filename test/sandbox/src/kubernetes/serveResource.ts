import type { Request, Response } from 'express';
import { z } from 'zod';
import { authorize, type Attributes, type Rule } from './access';
import { methodNotAllowed, notFound, StatusError } from './errors';
import { list } from './list';
import { apiVersionOf, type ApiObject, type Resource } from './objects';
import { selecting } from './selectors';
import type { Store } from './Store';
import { watch } from './watch';
import { create, patch, remove, update, type Write } from './writes';

export interface Api {
  store: Store;
  resources: Resource[];
  rulesOf(user: string): Rule[];
}

const text = z.string().default('');
const count = z.coerce.number().int().nonnegative().default(0);
const flag = z.stringbool().default(false);
const querySchema = z.object({
  watch: flag,
  allowWatchBookmarks: flag,
  resourceVersion: count,
  timeoutSeconds: count,
  limit: count,
  continue: text,
  labelSelector: text,
  fieldSelector: text,
  dryRun: z.literal('All').optional(),
  fieldManager: text,
  fieldValidation: z.enum(['Ignore', 'Warn', 'Strict']).default('Warn'),
});
const deleteOptionsSchema = z.object({
  dryRun: z.array(z.literal('All')).default([]),
  preconditions: z
    .object({ uid: z.string(), resourceVersion: z.string() })
    .partial()
    .optional(),
});

const resourceUrl =
  /^\/(?:api|apis\/([^/]+))\/([^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?(?:\/([^/]+))?$/;
const writeVerbs: Record<string, string> = {
  POST: 'create',
  PUT: 'update',
  PATCH: 'patch',
  DELETE: 'delete',
};

function verbOf(method: string, name: string, watching: boolean): string {
  if (method !== 'GET') return writeVerbs[method] ?? method.toLowerCase();
  if (name) return 'get';
  return watching ? 'watch' : 'list';
}

function bodyOf(request: Request, mediaType: string): unknown {
  if (!request.is(mediaType)) {
    throw new StatusError(
      415,
      `the body of the request was in an unknown format - accepted media types include: ${mediaType}`,
    );
  }
  return request.body;
}

function serveWrite(
  write: Write,
  verb: string,
  request: Request,
  response: Response,
): void {
  if (verb === 'create' && !write.name) {
    response
      .status(201)
      .json(create(write, bodyOf(request, 'application/json')));
  } else if (verb === 'update' && write.name) {
    response.json(update(write, bodyOf(request, 'application/json')));
  } else if (verb === 'patch' && write.name) {
    response.json(
      patch(write, bodyOf(request, 'application/merge-patch+json')),
    );
  } else if (verb === 'delete' && write.name && !write.statusOnly) {
    const { dryRun, preconditions } = deleteOptionsSchema.parse(request.body);
    response.json(
      remove(
        { ...write, dryRun: write.dryRun || dryRun.length > 0 },
        preconditions,
      ),
    );
  } else {
    throw methodNotAllowed();
  }
}

/** Answers a request under /api or /apis, checking rights before anything is looked up. */
export function serveResource(
  { store, resources, rulesOf }: Api,
  user: string,
  request: Request,
  response: Response,
): void {
  const [
    matched,
    group = '',
    version,
    namespace,
    plural,
    name = '',
    subresource = '',
  ] = resourceUrl.exec(request.path) ?? [];
  const missing = new StatusError(
    404,
    'the server could not find the requested resource',
  );
  if (!matched) throw missing;
  const query = querySchema.parse(request.query);
  const verb = verbOf(request.method, name, query.watch);
  const attributes: Attributes = {
    verb,
    group,
    resource: plural,
    subresource,
    name,
    namespace: namespace ?? (plural === 'namespaces' ? name : ''),
  };
  authorize(user, rulesOf(user), attributes);

  const resource = resources.find(
    type =>
      type.plural === plural &&
      apiVersionOf(type) === apiVersionOf({ ...type, group, version }),
  );
  if (
    !resource ||
    (namespace && !resource.namespaced) ||
    ![
      '',
      'status',
      resource.statusAlias,
      ...Object.keys(resource.subresources ?? {}),
    ].includes(subresource)
  )
    throw missing;

  const filter = selecting(namespace, query.labelSelector, query.fieldSelector);
  const named = (): ApiObject => {
    const object = store.get(resource.kind, namespace, name);
    if (!object) throw notFound(resource, name);
    return object;
  };
  const special = resource.subresources?.[subresource];
  if (special) {
    if (verb !== 'create') throw methodNotAllowed();
    response
      .status(201)
      .json(special.create(named(), bodyOf(request, 'application/json')));
  } else if (verb === 'get') {
    response.json(named());
  } else if (verb === 'list') {
    response.json(list(store, resource, filter, query));
  } else if (verb === 'watch') {
    watch(store, resource, filter, query, response);
  } else if (resource.strategy) {
    const warn = (warning: string): void => {
      response.append(
        'Warning',
        `299 - ${JSON.stringify(warning).replace(/[^ -~]/g, '?')}`,
      );
    };
    const { fieldValidation, dryRun } = query;
    const write = {
      store,
      resource,
      strategy: resource.strategy,
      namespace,
      name,
      statusOnly: subresource !== '',
      user,
      manager:
        query.fieldManager ||
        (request.get('User-Agent') ?? 'unknown').split('/')[0],
      dryRun: Boolean(dryRun),
      fieldValidation,
      warn,
    };
    serveWrite(write, verb, request, response);
  } else {
    throw new StatusError(405, `the stand-in serves ${plural} read-only`);
  }
}
