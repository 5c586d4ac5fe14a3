import { attempt } from 'lodash';
import { once } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import { get } from 'node:https';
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

interface Limits {
  /** Both count all pages together. */
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
}

const pageSize = 100;

/**
 * Lists a collection of a server that a user controls. It follows no redirect
 * and quotes no answer, so the server cannot make the portal show another's.
 */
export async function listUntrusted<Item>(
  { server, authorization, tls }: Endpoint,
  { path, itemSchema }: { path: string; itemSchema: z.ZodType<Item> },
  { timeoutMs, maxBytes, signal }: Limits,
): Promise<Item[]> {
  const pageSchema = z.object({
    metadata: z.object({ continue: z.string().optional() }),
    items: z.array(itemSchema).nullable(),
  });
  const timeout = AbortSignal.timeout(timeoutMs);
  const refuse = (cause: string): Error =>
    new TargetUnavailableError(`${server} ${cause}.`);
  let bytes = 0;

  async function readPage(next?: string): Promise<z.infer<typeof pageSchema>> {
    const query = new URLSearchParams({
      limit: String(pageSize),
      ...(next && { continue: next }),
    });
    const request = get(`${server}${path}?${query}`, {
      ...tls,
      agent: false,
      signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]),
      headers: {
        accept: 'application/json',
        'user-agent': 'slipway',
        ...(authorization && { authorization }),
      },
    });
    try {
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      // From here on, reading the response reports the same faults.
      request.on('error', () => {});
      if (response.statusCode !== 200) {
        throw refuse(explainStatus(response.statusCode ?? 0, path));
      }
      const chunks: Buffer[] = [];
      for await (const chunk of response) {
        bytes += chunk.length;
        if (bytes > maxBytes) throw refuse('sent more than Slipway reads');
        chunks.push(chunk);
      }
      const page = pageSchema.safeParse(
        attempt(JSON.parse, Buffer.concat(chunks).toString()),
      );
      if (!page.success) {
        throw refuse('does not answer as a Kubernetes API does');
      }
      return page.data;
    } finally {
      request.destroy();
    }
  }

  try {
    let page = await readPage();
    const pages = [page];
    while (page.metadata.continue) {
      page = await readPage(page.metadata.continue);
      pages.push(page);
    }
    return pages.flatMap(({ items }) => items ?? []);
  } catch (fault) {
    signal?.throwIfAborted();
    if (fault instanceof TargetUnavailableError) throw fault;
    throw timeout.aborted
      ? refuse(`did not answer within ${timeoutMs / 1000} seconds`)
      : unreachable(server, { cause: fault });
  }
}

function explainStatus(code: number, path: string): string {
  if (code === 401) {
    return 'refused the credentials: they may have expired or been revoked';
  }
  if (code === 403) return `does not let this user list ${path}`;
  if (code >= 300 && code < 400) {
    return 'answered with a redirect, which Slipway does not follow';
  }
  return `answered ${code} (${STATUS_CODES[code] ?? 'unknown'})`;
}
