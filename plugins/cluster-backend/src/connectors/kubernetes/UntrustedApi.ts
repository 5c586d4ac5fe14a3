import { attempt } from 'lodash';
import { once } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import { request } from 'node:https';
import { z } from 'zod';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { unreachable } from './errors';

/** All of it is in memory: nothing here can name a file or a command. */
export interface Endpoint {
  server: string;
  authorization?: string;
  tls: {
    ca?: Buffer;
    cert?: Buffer;
    key?: Buffer;
    servername?: string;
    rejectUnauthorized: boolean;
  };
}

export interface CallOptions {
  /** For each read or write, with all the pages of a list counted together. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  query?: Record<string, string>;
  /** That of a PATCH is a merge patch. */
  body?: object;
  /** Refusals that the caller deals with. */
  expected?: number[];
}

type Send = (call: Call) => Promise<{ code: number; json: unknown }>;

const pageSize = 100;

/** Whatever else a user's bundle holds, such as a key, is not to be shown. */
const certificates =
  /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** A node takes 5 to 20 KiB. */
const maxBytes = 32 * 1024 * 1024;

/**
 * The API of a server that a user controls. It follows no redirect and quotes
 * no answer, so the server cannot make the portal show another's. Every fault
 * is a `TargetUnavailableError`.
 */
export class UntrustedApi {
  readonly server: string;
  /** The CA bundle that it is checked against, in PEM. */
  readonly authority?: string;
  readonly #endpoint: Endpoint;
  readonly #options: CallOptions;

  constructor(endpoint: Endpoint, options: CallOptions = {}) {
    this.server = endpoint.server;
    this.authority = endpoint.tls.ca
      ?.toString()
      .match(certificates)
      ?.join('\n');
    this.#endpoint = endpoint;
    this.#options = options;
  }

  get<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> {
    return this.#withinLimits(async send =>
      this.#parse(schema, (await send({ method: 'GET', path })).json),
    );
  }

  list<Item>(
    path: string,
    itemSchema: z.ZodType<Item>,
    filter: { fieldSelector?: string } = {},
  ): Promise<Item[]> {
    const pageSchema = z.object({
      metadata: z.object({ continue: z.string().optional() }),
      items: z.array(itemSchema).nullable(),
    });
    return this.#withinLimits(async send => {
      const pages: Item[][] = [];
      let next: string | undefined;
      do {
        const query = {
          ...filter,
          limit: String(pageSize),
          ...(next && { continue: next }),
        };
        const { json } = await send({ method: 'GET', path, query });
        const page = this.#parse(pageSchema, json);
        pages.push(page.items ?? []);
        next = page.metadata.continue;
      } while (next);
      return pages.flat();
    });
  }

  /** Resolves to the status code: a success, or one of those expected. */
  write(call: Call): Promise<number> {
    return this.#withinLimits(async send => (await send(call)).code);
  }

  async #withinLimits<Result>(
    work: (send: Send) => Promise<Result>,
  ): Promise<Result> {
    const { timeoutMs = 10_000, signal } = this.#options;
    const timeout = AbortSignal.timeout(timeoutMs);
    const budget = {
      signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
      bytes: maxBytes,
    };
    try {
      return await work(call => this.#send(call, budget));
    } catch (fault) {
      signal?.throwIfAborted();
      if (fault instanceof TargetUnavailableError) throw fault;
      throw timeout.aborted
        ? this.#refuse(`did not answer within ${timeoutMs / 1000} seconds`)
        : unreachable(this.server, { cause: fault });
    }
  }

  async #send(
    call: Call,
    budget: { signal: AbortSignal; bytes: number },
  ): ReturnType<Send> {
    const { method, path, query, body, expected } = call;
    const { authorization, tls } = this.#endpoint;
    const search = query ? `?${new URLSearchParams(query)}` : '';
    const type = method === 'PATCH' ? 'merge-patch+json' : 'json';
    const outgoing = request(`${this.server}${path}${search}`, {
      ...tls,
      method,
      agent: false,
      signal: budget.signal,
      headers: {
        accept: 'application/json',
        'user-agent': 'slipway',
        ...(body && { 'content-type': `application/${type}` }),
        ...(authorization && { authorization }),
      },
    }).end(body && JSON.stringify(body));
    try {
      const [response] = (await once(outgoing, 'response')) as [
        IncomingMessage,
      ];
      // From here on, reading the response reports the same faults.
      outgoing.on('error', () => {});
      const code = response.statusCode ?? 0;
      if (code >= 300 && !expected?.includes(code)) {
        throw this.#refuse(explainStatus(code, call));
      }
      const chunks: Buffer[] = [];
      for await (const chunk of response) {
        budget.bytes -= chunk.length;
        if (budget.bytes < 0) {
          throw this.#refuse('sent more than Slipway reads');
        }
        chunks.push(chunk);
      }
      const json = attempt(JSON.parse, Buffer.concat(chunks).toString());
      return { code, json };
    } finally {
      outgoing.destroy();
    }
  }

  #parse<Answer>(schema: z.ZodType<Answer>, json: unknown): Answer {
    const result = schema.safeParse(json);
    if (result.success) return result.data;
    throw this.#refuse('does not answer as a Kubernetes API does');
  }

  #refuse(cause: string): Error {
    return new TargetUnavailableError(`${this.server} ${cause}.`);
  }
}

function explainStatus(code: number, { method, path }: Call): string {
  if (code === 401) {
    return 'refused the credentials: they may have expired or been revoked';
  }
  if (code === 403) {
    const verb = method === 'GET' ? 'list' : 'change';
    return `does not let this user ${verb} ${path}`;
  }
  if (code < 400) {
    return 'answered with a redirect, which Slipway does not follow';
  }
  return `answered ${code} (${STATUS_CODES[code] ?? 'unknown'})`;
}
