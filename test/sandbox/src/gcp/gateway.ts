import type { IncomingMessage, RequestListener } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Access } from './Access';
import type { ApiRequest, Apis } from './Apis';
import { demand, GoogleError, invalid, rateLimited } from './errors';
import type { Traffic } from './Traffic';
import type { Api, Json } from './types';

interface Parts {
  apis: Apis;
  access: Access;
  traffic: Traffic;
  /** Throws if the request departs from Google's documents. */
  check(request: ApiRequest): void;
  download(url: URL): Buffer | undefined;
}

/** No answer drops the connection. */
type Answer = { status: number; body?: Json | Buffer | void } | undefined;

function parseJson(text: string): Json {
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw invalid('Invalid JSON payload received.');
  }
}

function contentOf(
  url: URL,
  contentType: string,
  bytes: Buffer,
): Pick<ApiRequest, 'body' | 'media'> {
  if (!url.pathname.startsWith('/upload/'))
    return { body: parseJson(bytes.toString()) };
  const uploadType = url.searchParams.get('uploadType');
  if (uploadType === 'media') return { body: {}, media: bytes };
  const boundary = /boundary="?([^";]+)/.exec(contentType)?.[1];
  demand(
    uploadType === 'multipart' && boundary,
    'The stand-in takes media and multipart uploads.',
  );
  const [metadata, media] = bytes
    .toString('latin1')
    .split(`--${boundary}`)
    .slice(1)
    .map(part =>
      Buffer.from(part.slice(part.indexOf('\r\n\r\n') + 4, -2), 'latin1'),
    );
  return { body: parseJson(metadata.toString()), media };
}

/** The signed assertion serves as the token, so tokens outlive a restart. */
function signIn(access: Access, form: string): Answer {
  const assertion = new URLSearchParams(form).get('assertion') ?? '';
  try {
    access.signerOf(assertion);
    return {
      status: 200,
      body: { access_token: assertion, token_type: 'Bearer', expires_in: 3599 },
    };
  } catch {
    return {
      status: 400,
      body: {
        error: 'invalid_grant',
        error_description: 'Invalid JWT Signature.',
      },
    };
  }
}

function refusal(error: unknown, api?: Api): Answer {
  const known =
    error instanceof GoogleError
      ? error
      : invalid(`The stand-in could not serve this: ${error}`);
  return { status: known.status, body: known.bodyFor(api) };
}

async function answer(
  { apis, access, traffic, check, download }: Parts,
  message: IncomingMessage,
): Promise<Answer> {
  const { method = 'GET', headers } = message;
  const url = new URL(`http://${headers.host}${message.url}`);
  const bytes = await buffer(message);
  if (url.pathname === '/token') return signIn(access, bytes.toString());
  if (url.searchParams.has('X-Goog-Signature')) {
    const body = download(url);
    return { status: body ? 200 : 403, body };
  }
  const request = {
    method,
    url,
    ...contentOf(url, headers['content-type'] ?? '', bytes),
  };
  check(request);
  const route = apis.routeOf(request);
  const { down, status, delayMs, loseAnswers, operationError } =
    await traffic.pass(request, route);
  if (delayMs) await sleep(delayMs, undefined, { ref: false });
  if (down) return undefined;
  let result: Answer;
  try {
    if (status === 429) throw rateLimited(route.api);
    if (status)
      throw new GoogleError(
        status,
        status >= 500 ? 'backendError' : 'invalid',
        `The stand-in was told to answer ${status}.`,
      );
    const account = access.signerOf(
      headers.authorization?.replace(/^Bearer /, '') ?? '',
    );
    const body = await apis.serve(request, account, operationError);
    result = { status: body ? 200 : 204, body };
  } catch (error) {
    result = refusal(error, route.api);
  }
  return loseAnswers ? undefined : result;
}

/** Serves every API over HTTP. */
export function gateway(parts: Parts): RequestListener {
  return async (message, response) => {
    const result = await answer(parts, message).catch(error => refusal(error));
    if (!result) {
      response.destroy();
    } else if (!result.body || Buffer.isBuffer(result.body)) {
      response.writeHead(result.status).end(result.body);
    } else {
      response
        .writeHead(result.status, {
          'content-type': 'application/json; charset=UTF-8',
        })
        .end(JSON.stringify(result.body));
    }
  };
}
