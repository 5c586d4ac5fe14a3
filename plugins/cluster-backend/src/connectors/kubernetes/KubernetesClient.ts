import { NotAllowedError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { attempt } from 'lodash';
import { z } from 'zod';
import type { CredentialsLife } from '../CredentialsLife';
import { lifeOf, serviceAccountOf } from './credentials';
import { isRefusal, KubernetesApiError, statusSchema } from './errors';
import type { Kubeconfig } from './kubeconfig';
import { type Call, Transport } from './Transport';

/** A collection, such as the Shoots of one namespace. */
export interface Resource {
  /** Empty for the core group. */
  group: string;
  version: string;
  plural: string;
  namespace?: string;
  /** A part of each object, such as `adminkubeconfig`. */
  subresource?: string;
}

export interface ClientOptions {
  readOnly: boolean;
  timeoutMs?: number;
  pageSize?: number;
  /** How long one watch lasts, which bounds how long a dead one goes unnoticed. */
  watchSeconds?: number;
}

interface CallOptions {
  signal?: AbortSignal;
}

interface WriteOptions extends CallOptions {
  dryRun?: boolean;
}

interface ListPage<Item> {
  items: Item[];
  resourceVersion: string;
  continue?: string;
}

const objectSchema = z.custom<JsonObject>(
  value => typeof value === 'object' && value !== null,
);

const listSchema = z.object({
  metadata: z.object({
    resourceVersion: z.string().default(''),
    continue: z.string().optional(),
  }),
  items: z.array(objectSchema).nullish(),
});

const eventSchema = z.object({
  type: z.enum(['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR']),
  object: objectSchema,
});

export type WatchEvent = z.infer<typeof eventSchema>;

const reviewSchema = z.object({ status: z.object({ allowed: z.boolean() }) });

const accessReviews: Resource = {
  group: 'authorization.k8s.io',
  version: 'v1',
  plural: 'selfsubjectaccessreviews',
};

/**
 * Throws `TargetUnavailableError` when trying later may help, and
 * `KubernetesApiError` when the server refuses the call itself.
 */
export class KubernetesClient {
  readonly #transport: Transport;
  readonly #options: Required<ClientOptions>;

  constructor(kubeconfig: Kubeconfig, options: ClientOptions) {
    this.#options = {
      timeoutMs: 20_000,
      pageSize: 500,
      watchSeconds: 60,
      ...options,
    };
    this.#transport = new Transport(kubeconfig, this.#options.timeoutMs);
  }

  get credentialsLife(): CredentialsLife | undefined {
    return lifeOf(this.#transport.kubeconfig);
  }

  get serviceAccount(): string | undefined {
    return serviceAccountOf(this.#transport.kubeconfig);
  }

  /** Resolves to nothing if there is no such object. */
  async get(
    resource: Resource,
    name: string,
    { signal }: CallOptions = {},
  ): Promise<JsonObject | undefined> {
    // No object has these names, and in a URL they would name another path.
    if (/^\.{0,2}$|[/%]/.test(name)) return undefined;
    try {
      const path = pathOf(resource, name);
      return objectSchema.parse(
        await this.#transport.json({ method: 'GET', path, signal }),
      );
    } catch (failure) {
      if (isRefusal(failure, 404)) return undefined;
      throw failure;
    }
  }

  /**
   * Pages of one consistent list. Throws a 410 if it is read too slowly. Only
   * what `read` makes of the objects stays in memory while the caller works.
   */
  async *pages<Item>(
    resource: Resource,
    read: (object: JsonObject) => Item,
    { signal }: CallOptions = {},
  ): AsyncGenerator<ListPage<Item>> {
    const fetchPage = async (after?: string): Promise<ListPage<Item>> => {
      const { items, metadata } = listSchema.parse(
        await this.#transport.json({
          method: 'GET',
          path: pathOf(resource),
          query: { limit: String(this.#options.pageSize), continue: after },
          signal,
        }),
      );
      return { ...metadata, items: (items ?? []).map(item => read(item)) };
    };
    let page: ListPage<Item> | undefined;
    do {
      page = await fetchPage(page?.continue);
      yield page;
    } while (page.continue);
  }

  async list(resource: Resource): Promise<JsonObject[]> {
    const items: JsonObject[] = [];
    for await (const page of this.pages(resource, object => object)) {
      items.push(...page.items);
    }
    return items;
  }

  create(
    resource: Resource,
    body: JsonObject,
    options: WriteOptions = {},
  ): Promise<JsonObject> {
    return this.#write('POST', pathOf(resource), body, options);
  }

  /** Refused with a 409 unless the body has the object's current `resourceVersion`. */
  replace(
    resource: Resource,
    name: string,
    body: JsonObject,
    options: WriteOptions = {},
  ): Promise<JsonObject> {
    return this.#write('PUT', pathOf(resource, name), body, options);
  }

  /** A JSON merge patch, which replaces lists whole. */
  patch(
    resource: Resource,
    name: string,
    body: JsonObject,
    options: CallOptions = {},
  ): Promise<JsonObject> {
    return this.#write('PATCH', pathOf(resource, name), body, options);
  }

  /** Posts to a subresource. A read-only client refuses, since the answer can be a credential. */
  async post(
    resource: Resource,
    name: string,
    body: JsonObject,
  ): Promise<JsonObject> {
    this.#assertWritable();
    const path = pathOf(resource, name);
    return objectSchema.parse(
      await this.#transport.json({ method: 'POST', path, body }),
    );
  }

  /**
   * Refused with a 409 if the name is another object's by now. Resolves to the
   * object while finalizers hold it, and to nothing if it is gone.
   */
  async delete(
    resource: Resource,
    { name, uid }: { name: string; uid: string },
    { signal }: CallOptions = {},
  ): Promise<JsonObject | undefined> {
    this.#assertWritable();
    try {
      const answer = objectSchema.parse(
        await this.#transport.json({
          method: 'DELETE',
          path: pathOf(resource, name),
          body: {
            apiVersion: 'v1',
            kind: 'DeleteOptions',
            preconditions: { uid },
          },
          signal,
        }),
      );
      return answer.kind === 'Status' ? undefined : answer;
    } catch (failure) {
      if (isRefusal(failure, 404)) return undefined;
      throw failure;
    }
  }

  /** Asks the server, which stores nothing of the question. */
  async isAllowed(
    verb: string,
    { group, plural, namespace, subresource }: Resource,
    { signal, name }: CallOptions & { name?: string } = {},
  ): Promise<boolean> {
    const review = await this.#transport.json({
      method: 'POST',
      path: pathOf(accessReviews),
      body: {
        apiVersion: `${accessReviews.group}/${accessReviews.version}`,
        kind: 'SelfSubjectAccessReview',
        spec: {
          resourceAttributes: {
            verb,
            group,
            resource: plural,
            subresource,
            namespace,
            name,
          },
        },
      },
      signal,
    });
    return reviewSchema.parse(review).status.allowed;
  }

  /**
   * One watch, as the events that have come in since the caller last asked. It
   * ends without an error when it is closed, cut or outlives its time; whether
   * the server is still there shows when the next one starts.
   */
  async *watch(
    resource: Resource,
    resourceVersion: string,
    { signal }: CallOptions = {},
  ): AsyncGenerator<WatchEvent[]> {
    const { watchSeconds, timeoutMs } = this.#options;
    const input = await this.#transport.stream({
      method: 'GET',
      path: pathOf(resource),
      query: {
        watch: 'true',
        allowWatchBookmarks: 'true',
        timeoutSeconds: String(watchSeconds),
        resourceVersion,
      },
      signal,
    });
    input.on('error', () => {});
    const overdue = setTimeout(
      () => input.destroy(new Error('The watch has outlived its time.')),
      watchSeconds * 1000 + timeoutMs,
    );
    try {
      // Half a line, which a cut connection leaves, is dropped with the watch.
      let begun = '';
      for await (const text of input) {
        const lines = `${begun}${text}`.split('\n');
        begun = lines.pop()!;
        const events: WatchEvent[] = [];
        for (const line of lines) {
          const event = eventSchema.safeParse(attempt(JSON.parse, line)).data;
          if (!event || event.type === 'ERROR') {
            yield events;
            if (!event) return;
            const status = statusSchema.parse(event.object);
            throw new KubernetesApiError(status.code ?? 500, status);
          }
          events.push(event);
        }
        yield events;
      }
    } catch (failure) {
      if (failure !== input.errored) throw failure;
    } finally {
      clearTimeout(overdue);
      input.destroy();
    }
  }

  /** Unknown fields are refused, not dropped. */
  async #write(
    method: Call['method'],
    path: string,
    body: JsonObject,
    { signal, dryRun }: WriteOptions,
  ): Promise<JsonObject> {
    if (!dryRun) this.#assertWritable();
    const query = {
      fieldValidation: 'Strict',
      dryRun: dryRun ? 'All' : undefined,
    };
    return objectSchema.parse(
      await this.#transport.json({ method, path, query, body, signal }),
    );
  }

  #assertWritable(): void {
    if (this.#options.readOnly) {
      throw new NotAllowedError('This target is read-only.');
    }
  }
}

function pathOf(
  { group, version, plural, namespace, subresource }: Resource,
  name?: string,
): string {
  const segments = [
    ...(group ? ['apis', group] : ['api']),
    version,
    ...(namespace ? ['namespaces', namespace] : []),
    plural,
    ...(name ? [name] : []),
    ...(subresource ? [subresource] : []),
  ];
  return `/${segments.map(encodeURIComponent).join('/')}`;
}
