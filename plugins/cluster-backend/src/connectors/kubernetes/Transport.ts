import type { JsonObject } from '@backstage/types';
import {
  type HttpMethod,
  IsomorphicFetchHttpLibrary,
  RequestContext,
  type ResponseContext,
} from '@kubernetes/client-node';
import { attempt, isError } from 'lodash';
import { STATUS_CODES } from 'node:http';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { parseRetryAfter } from '../retry';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { lifeOf } from './credentials';
import {
  isOutage,
  KubernetesApiError,
  statusSchema,
  unreachable,
} from './errors';
import { KeptConnections } from './KeptConnections';
import {
  type Kubeconfig,
  reloadKubeconfig,
  withoutCachedToken,
} from './kubeconfig';
import { signIn } from './signIn';

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | undefined>;
  body?: JsonObject;
  signal?: AbortSignal;
}

/** What a stream holds while its reader is busy. */
const streamBufferSize = 256 * 1024;

/**
 * Signs and sends calls. The library's typed clients are not used, since they
 * take no abort signal for a watch and drop the Status of a refused one.
 */
export class Transport {
  readonly #http = new IsomorphicFetchHttpLibrary();
  readonly #connections = new KeptConnections();
  readonly #timeoutMs: number;
  readonly #first: Kubeconfig;
  #kubeconfig: Kubeconfig;
  /** Why the files cannot be used, which matters once the credentials in hand are refused. */
  #unreadable?: string;

  constructor(kubeconfig: Kubeconfig, timeoutMs: number) {
    this.#first = kubeconfig;
    this.#kubeconfig = kubeconfig;
    this.#timeoutMs = timeoutMs;
  }

  /** As its files are now or, if they cannot be used, as they last were. */
  get kubeconfig(): Kubeconfig {
    this.#reload();
    return this.#kubeconfig;
  }

  async json(call: Call): Promise<unknown> {
    const kubeconfig = this.#currentKubeconfig();
    const request = await this.#sign(kubeconfig, call);
    const text = await this.#connections.use(kubeconfig, request, () =>
      this.#send(call, request, ({ body }) => body.text()),
    );
    const answer = attempt(JSON.parse, text);
    if (isError(answer)) {
      throw new TargetUnavailableError(
        `${this.#kubeconfig.server} does not answer as a Kubernetes API does.`,
      );
    }
    return answer;
  }

  /** Of text. The time-out covers the wait for the headers. Destroy the stream when done. */
  async stream(call: Call): Promise<Readable> {
    const request = await this.#sign(this.#currentKubeconfig(), call);
    const hangUp = (): unknown => request.getDispatcher()?.destroy();
    try {
      const stream = await this.#send(call, request, async ({ body }) =>
        Readable.fromWeb(body.stream() as ReadableStream, {
          encoding: 'utf8',
          highWaterMark: streamBufferSize,
        }),
      );
      return stream.once('close', hangUp);
    } catch (failure) {
      hangUp();
      throw failure;
    }
  }

  /** Takes up changed files, unless they name another place, which it then returns. */
  #reload(): string | undefined {
    const latest = attempt(reloadKubeconfig, this.#kubeconfig);
    this.#unreadable = isError(latest) ? latest.message : undefined;
    if (isError(latest)) return undefined;

    const { server, namespace } = this.#first;
    if (new URL(latest.server).href !== new URL(server).href) {
      return `the server ${latest.server}, not ${server}`;
    }
    if (namespace && latest.namespace && latest.namespace !== namespace) {
      return `the namespace ${latest.namespace}, not ${namespace}`;
    }
    this.#kubeconfig = latest;
    return undefined;
  }

  #currentKubeconfig(): Kubeconfig {
    const move = this.#reload();
    if (move) {
      throw new TargetUnavailableError(
        `The kubeconfig ${this.#kubeconfig.file} now names ${move}. Put the right file back or, if that is meant, restart Backstage.`,
        { needsOperator: true },
      );
    }
    return this.#kubeconfig;
  }

  async #sign(
    kubeconfig: Kubeconfig,
    { method, path, query = {}, body }: Call,
  ): Promise<RequestContext> {
    const request = new RequestContext(
      kubeconfig.server + path,
      method as HttpMethod,
    );
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) request.setQueryParam(key, value);
    }
    request.setHeaderParam('Accept', 'application/json');
    request.setHeaderParam('User-Agent', 'slipway');
    if (body) {
      const type = method === 'PATCH' ? 'merge-patch+json' : 'json';
      request.setHeaderParam('Content-Type', `application/${type}`);
      request.setBody(JSON.stringify(body));
    }
    await signIn(kubeconfig, request, this.#timeoutMs);
    return request;
  }

  async #send<Body>(
    call: Call,
    request: RequestContext,
    read: (response: ResponseContext) => Promise<Body>,
  ): Promise<Body> {
    const { server } = this.#kubeconfig;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), this.#timeoutMs);
    request.setSignal(
      AbortSignal.any([timeout.signal, ...(call.signal ? [call.signal] : [])]),
    );

    let code: number;
    let text: string;
    let retryAfterMs: number | undefined;
    try {
      const response = await this.#http.send(request).toPromise();
      code = response.httpStatusCode;
      if (code < 300) return await read(response);
      retryAfterMs = parseRetryAfter(response.headers['retry-after']);
      text = await response.body.text();
    } catch (fault) {
      call.signal?.throwIfAborted();
      throw timeout.signal.aborted
        ? new TargetUnavailableError(
            `${server} did not answer within ${this.#timeoutMs / 1000} seconds.`,
          )
        : unreachable(server, fault);
    } finally {
      clearTimeout(timer);
    }

    if (code === 401) {
      this.#kubeconfig = withoutCachedToken(this.#kubeconfig);
      throw this.#signedOut();
    }
    const status = statusSchema.safeParse(attempt(JSON.parse, text));
    const parsed = status.data?.code === undefined ? undefined : status.data;
    // An API server asks for a retry of its own time-outs, which are 500s.
    const asksForRetry = code === 500 && retryAfterMs !== undefined;
    if (asksForRetry || isOutage(call.method, code, parsed)) {
      const detail = parsed?.message ?? STATUS_CODES[code];
      throw new TargetUnavailableError(
        `${server} is not available: it answered ${code} (${detail}).`,
        { retryAfterMs },
      );
    }
    throw new KubernetesApiError(code, parsed);
  }

  #signedOut(): TargetUnavailableError {
    const expiresAt = lifeOf(this.#kubeconfig)?.expiresAt;
    const cause =
      expiresAt && expiresAt < new Date()
        ? `they expired on ${expiresAt.toISOString().slice(0, 10)}`
        : 'they may have expired or been revoked';
    return new TargetUnavailableError(
      `${this.#kubeconfig.server} refused the credentials: ${cause}. ${this.#unreadable ?? "Replace the target's kubeconfig with a new one."}`,
      { needsOperator: true },
    );
  }
}
