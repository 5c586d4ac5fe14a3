import { assertError } from '@backstage/errors';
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
import { TargetUnavailableError } from '../TargetUnavailableError';
import {
  isOutage,
  KubernetesApiError,
  statusSchema,
  unreachable,
} from './errors';
import { type Kubeconfig, loadKubeconfig } from './kubeconfig';

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string | undefined>;
  body?: JsonObject;
  signal?: AbortSignal;
}

/**
 * Signs and sends calls. The library's typed clients are not used, since they
 * take no abort signal for a watch and drop the Status of a refused one.
 */
export class Transport {
  readonly #http = new IsomorphicFetchHttpLibrary();
  readonly #timeoutMs: number;
  #kubeconfig: Kubeconfig;

  constructor(kubeconfig: Kubeconfig, timeoutMs: number) {
    this.#kubeconfig = kubeconfig;
    this.#timeoutMs = timeoutMs;
  }

  get kubeconfig(): Kubeconfig {
    return this.#kubeconfig;
  }

  async json(call: Call): Promise<unknown> {
    const request = await this.#sign(call);
    try {
      const text = await this.#send(call, request, ({ body }) => body.text());
      const answer = attempt(JSON.parse, text);
      if (isError(answer)) {
        throw new TargetUnavailableError(
          `${this.#kubeconfig.server} does not answer as a Kubernetes API does.`,
        );
      }
      return answer;
    } finally {
      await request.getDispatcher()?.destroy();
    }
  }

  /** The time-out covers the wait for the headers. Destroy the stream when done. */
  async stream(call: Call): Promise<Readable> {
    const request = await this.#sign(call);
    const hangUp = (): unknown => request.getDispatcher()?.destroy();
    try {
      const stream = await this.#send(call, request, async ({ body }) =>
        Readable.fromWeb(body.stream() as ReadableStream),
      );
      return stream.once('close', hangUp);
    } catch (failure) {
      hangUp();
      throw failure;
    }
  }

  async #sign({
    method,
    path,
    query = {},
    body,
  }: Call): Promise<RequestContext> {
    const { server, credentials, file } = this.#kubeconfig;
    const request = new RequestContext(server + path, method as HttpMethod);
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
    try {
      await credentials.applySecurityAuthentication(request);
    } catch (failure) {
      assertError(failure);
      // A credential plugin's failure can quote what the plugin printed.
      const cause = this.#kubeconfig.execCommand
        ? 'its credential plugin failed'
        : failure.message;
      throw new TargetUnavailableError(
        `Cannot sign in with the kubeconfig ${file}: ${cause}.`,
      );
    }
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
    try {
      const response = await this.#http.send(request).toPromise();
      code = response.httpStatusCode;
      if (code < 300) return await read(response);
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

    if (code === 401) throw this.#signedOut();
    const status = statusSchema.safeParse(attempt(JSON.parse, text));
    const parsed = status.data?.code === undefined ? undefined : status.data;
    if (isOutage(call.method, code, parsed)) {
      const detail = parsed?.message ?? STATUS_CODES[code];
      throw new TargetUnavailableError(
        `${server} is not available: it answered ${code} (${detail}).`,
      );
    }
    throw new KubernetesApiError(code, parsed);
  }

  #signedOut(): TargetUnavailableError {
    const { server, file, context, tokenExpiresAt } = this.#kubeconfig;
    // A renewed token then works from the next call on, without a restart.
    const renewed = attempt(loadKubeconfig, file, context);
    if (!isError(renewed) && renewed.server === server) {
      this.#kubeconfig = renewed;
    }
    const cause =
      tokenExpiresAt && tokenExpiresAt < new Date()
        ? `the token expired on ${tokenExpiresAt.toISOString().slice(0, 10)}`
        : 'they may have expired or been revoked';
    return new TargetUnavailableError(
      `${server} refused the credentials: ${cause}. Replace the target's kubeconfig with a new one.`,
    );
  }
}
