import { NotAllowedError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { attempt } from 'lodash';
import { createInterface } from 'node:readline';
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

  /** Pages of one consistent list. Throws a 410 if it is read too slowly. */
  async *pages(
    resource: Resource,
    { signal }: CallOptions = {},
  ): AsyncGenerator<{ items: JsonObject[]; resourceVersion: string }> {
    let next: string | undefined;
    do {
      const { items, metadata } = listSchema.parse(
        await this.#transport.json({
          method: 'GET',
          path: pathOf(resource),
          query: { limit: String(this.#options.pageSize), continue: next },
          signal,
        }),
      );
      yield { items: items ?? [], resourceVersion: metadata.resourceVersion };
      next = metadata.continue;
    } while (next);
  }

  async list(resource: Resource): Promise<JsonObject[]> {
    const items: JsonObject[] = [];
    for await (const page of this.pages(resource)) items.push(...page.items);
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
   * One watch. It ends without an error when it is closed, cut or outlives its
   * time; whether the server is still there shows when the next one starts.
   */
  async *watch(
    resource: Resource,
    resourceVersion: string,
    { signal }: CallOptions = {},
  ): AsyncGenerator<z.infer<typeof eventSchema>> {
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
    const lines = createInterface({ input });
    lines.on('error', () => {});
    input.on('error', () => {}).once('close', () => lines.close());
    const overdue = setTimeout(
      () => input.destroy(),
      watchSeconds * 1000 + timeoutMs,
    );
    try {
      for await (const line of lines) {
        const event = eventSchema.safeParse(attempt(JSON.parse, line)).data;
        // Half a line is what a cut connection leaves.
        if (!event) return;
        if (event.type === 'ERROR') {
          const status = statusSchema.parse(event.object);
          throw new KubernetesApiError(status.code ?? 500, status);
        }
        yield event;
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
