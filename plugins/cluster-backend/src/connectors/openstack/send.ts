import type { JsonObject } from '@backstage/types';
import { attempt } from 'lodash';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import type { z } from 'zod';
import { parseRetryAfter } from '../retry';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { SignIn } from './signIn';

export interface Request {
  /** Such as "Neutron". */
  service: string;
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  url: URL;
  token?: string;
  body?: JsonObject;
  tls: Pick<SignIn, 'caCert' | 'clientCert' | 'clientKey'>;
  timeoutMs: number;
}

export interface Reply {
  /** Such as "Neutron at https://cloud.example:9696". */
  from: string;
  code: number;
  headers: IncomingMessage['headers'];
  body: string;
}

const untrusted = /CERT|SIGNATURE/;
const closed = /ECONNRESET|EPIPE/;

const networkCauses: [RegExp, string][] = [
  [/ECONNREFUSED/, 'it refused the connection'],
  [/ENOTFOUND|EAI_AGAIN/, 'its host name does not resolve'],
  [closed, 'it closed the connection'],
  [/UNREACH|ETIMEDOUT/, 'there is no route to it'],
  [/CERT_HAS_EXPIRED/, 'its certificate has expired'],
  [/ALTNAME/, 'its certificate is for another name'],
  [
    untrusted,
    'its certificate is not trusted. Set "caFile" to the certificate of the cloud\'s authority',
  ],
  [/EPROTO|ERR_(O?SSL|TLS)/, 'no TLS connection could be agreed with it'],
];

/** One exchange. Throws for every fault that says nothing about the request, and follows no redirect. */
export async function send(request: Request): Promise<Reply> {
  const { service, url, timeoutMs } = request;
  const from = `${service} at ${url.origin}`;
  const timeout = AbortSignal.timeout(timeoutMs);
  let response: IncomingMessage;
  let body: string;
  try {
    response = await open(request, timeout);
    body = await text(response);
  } catch (fault) {
    // Only the fault's code is used: its text can quote a header.
    const { code = '' } = fault as NodeJS.ErrnoException;
    const cause = timeout.aborted
      ? `it did not answer within ${timeoutMs / 1000} seconds`
      : networkCauses.find(([pattern]) => pattern.test(code))?.[1];
    throw new TargetUnavailableError(
      `Cannot reach ${from}: ${cause ?? 'the connection failed'}.`,
      { needsOperator: untrusted.test(code) },
    );
  }

  const { statusCode: code = 0, headers } = response;
  if (code >= 300 && code < 400) {
    throw new TargetUnavailableError(
      `${from} answered ${code}, a redirect, which Slipway does not follow with credentials. Correct the address in the config or in the catalog.`,
      { needsOperator: true },
    );
  }
  const retryAfterMs = parseRetryAfter(headers['retry-after']);
  // Older rate limiters answer 413.
  const isLimited = code === 429 || (code === 413 && Boolean(retryAfterMs));
  if (isLimited || code === 408 || (code >= 500 && code !== 501)) {
    throw new TargetUnavailableError(
      `${from} is not available: it answered ${code} (${http.STATUS_CODES[code]}).`,
      { retryAfterMs },
    );
  }
  return { from, code, headers, body };
}

export function parseReply<Value>(
  { from, body }: Reply,
  schema: z.ZodType<Value>,
): Value {
  const parsed = schema.safeParse(attempt(JSON.parse, body));
  if (parsed.success) return parsed.data;
  throw new TargetUnavailableError(
    `${from} does not answer as that service does.`,
  );
}

function open(
  request: Request,
  signal: AbortSignal,
  agent?: false,
): Promise<IncomingMessage> {
  const { method, url, token, body, tls } = request;
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    const call = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      signal,
      agent,
      ca: tls.caCert,
      cert: tls.clientCert,
      key: tls.clientKey,
      headers: {
        Accept: 'application/json',
        'User-Agent': 'slipway',
        ...(token && { 'X-Auth-Token': token }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
    });
    call
      .on('response', response => {
        isAnswered = true;
        resolve(response);
      })
      .on('error', (fault: NodeJS.ErrnoException) => {
        // A server may close an idle connection just as it is used again. The pool's others are as old, so take a new one.
        const wasIdle =
          call.reusedSocket && !isAnswered && closed.test(fault.code ?? '');
        if (wasIdle && method === 'GET') resolve(open(request, signal, false));
        else reject(fault);
      })
      .end(body && JSON.stringify(body));
  });
}
