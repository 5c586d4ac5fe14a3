import { createMockDirectory } from '@backstage/backend-test-utils';
import fc from 'fast-check';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  follow,
  KubernetesApiError,
  KubernetesClient,
  loadKubeconfig,
} from '.';
import { TargetUnavailableError } from '../TargetUnavailableError';

const things = { group: 'example.test', version: 'v1', plural: 'things' };
const folder = createMockDirectory();
let handle: RequestListener;
const server = createServer((request, response) => handle(request, response));

function writeKubeconfig(token: string) {
  const { port } = server.address() as AddressInfo;
  const cluster = {
    server: `http://127.0.0.1:${port}`,
    'insecure-skip-tls-verify': true,
  };
  const kubeconfig = JSON.stringify({
    'current-context': 'a',
    contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
    clusters: [{ name: 'a', cluster }],
    users: [{ name: 'a', user: { token } }],
  });
  folder.setContent({ kubeconfig });
}

function connect(options = {}, token = 'hush') {
  writeKubeconfig(token);
  return new KubernetesClient(loadKubeconfig(folder.resolve('kubeconfig')), {
    readOnly: false,
    ...options,
  });
}

const answer =
  (code: number, message?: string): RequestListener =>
  (_, response) =>
    response
      .writeHead(code)
      .end(message ? JSON.stringify({ code, message }) : '<html>');

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

it.each<[string, RequestListener, string]>([
  ['401', answer(401, 'Unauthorized'), 'refused the credentials'],
  ['429', answer(429, 'slow down'), '429 (slow down)'],
  ["a proxy's 502", answer(502), '502 (Bad Gateway)'],
  [
    'a webhook that is down',
    answer(500, 'failed calling webhook "x"'),
    'webhook',
  ],
  ['a web page', answer(200), 'as a Kubernetes API does'],
  [
    'a cut connection',
    request => request.socket.destroy(),
    'it closed the connection.',
  ],
])('takes %s for an outage', async (_, listener, cause) => {
  handle = listener;
  const failure = await connect()
    .create(things, {})
    .catch(each => each);
  expect(failure).toBeInstanceOf(TargetUnavailableError);
  expect(failure.message).toContain(cause);
});

it('gives up on a silent server', async () => {
  handle = () => {};
  await expect(connect({ timeoutMs: 20 }).list(things)).rejects.toThrow(
    'did not answer',
  );
});

it('does not quote a token that is no valid header', async () => {
  const failure = await connect({}, 'hush\nhush')
    .list(things)
    .catch(each => each);
  expect(failure).toBeInstanceOf(TargetUnavailableError);
  expect(failure.stack).not.toContain('hush');
});

it.each([400, 403, 422, 500])(
  "takes a write's %i for a refusal",
  async code => {
    handle = answer(code, 'not that');
    const failure = await connect()
      .create(things, {})
      .catch(each => each);
    expect(failure).toBeInstanceOf(KubernetesApiError);
    expect(failure).toMatchObject({ code, message: 'not that' });
  },
);

it.each([429, 500, 503])(
  'calls once, and passes on the Retry-After of a %i',
  async code => {
    handle = jest.fn((_, response) =>
      response
        .writeHead(code, { 'Retry-After': '7' })
        .end(JSON.stringify({ code, message: 'later' })),
    );
    await expect(connect().create(things, {})).rejects.toMatchObject({
      retryAfterMs: 7000,
      needsOperator: false,
    });
    expect(handle).toHaveBeenCalledTimes(1);
  },
);

it('follows through pages, a silent watch, half a line and 410', async () => {
  const thing = (resourceVersion: string) => ({
    metadata: { resourceVersion },
  });
  const line = (type: string, object: object) =>
    `${JSON.stringify({ type, object })}\n`;
  const script = [
    {
      end: JSON.stringify({
        metadata: { resourceVersion: '1', continue: 'more' },
        items: [thing('0')],
      }),
    },
    {
      end: JSON.stringify({ metadata: { resourceVersion: '1' }, items: null }),
    },
    { open: line('BOOKMARK', thing('2')) },
    { end: `${line('DELETED', thing('3'))}{"type":"ADD` },
    { end: line('ERROR', { code: 410 }) },
    { end: JSON.stringify({ metadata: { resourceVersion: '9' }, items: [] }) },
  ];
  const asked: (string | null)[] = [];
  handle = (request, response) => {
    const query = new URLSearchParams(request.url!.split('?')[1]);
    const step =
      script[
        asked.push(query.get('continue') ?? query.get('resourceVersion')) - 1
      ];
    if (!step) response.writeHead(503).end();
    else if (step.open) response.write(step.open);
    else response.end(step.end);
  };

  const types: string[] = [];
  const client = connect({ watchSeconds: 0, timeoutMs: 2000 });
  await expect(async () => {
    for await (const { type } of follow(
      client,
      things,
      object => object,
      new AbortController().signal,
    ))
      types.push(type);
  }).rejects.toBeInstanceOf(TargetUnavailableError);

  expect(asked).toEqual([null, 'more', '1', '2', '3', null, '9']);
  expect(types.join(' ')).toBe(
    'listing seen seen listed gone listing seen listed',
  );
}, 30_000);

it('keeps every event and its order, in batches without a repeat, however the bytes are cut', async () => {
  const eventsArb = fc.array(
    fc.record({
      type: fc.constantFrom('ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK'),
      object: fc.record({
        metadata: fc.record({ name: fc.constantFrom('a', 'b', 'c') }),
        note: fc.string({ unit: 'grapheme' }),
      }),
    }),
    { maxLength: 12 },
  );
  const client = connect();
  const follows = async (sent, cuts: number[]) => {
    const bytes = Buffer.from(
      [...sent, { type: 'ERROR', object: { code: 403 } }]
        .map(event => `${JSON.stringify(event)}\n`)
        .join(''),
    );
    handle = async ({ url }, response) => {
      let at = 0;
      if (url!.includes('watch')) {
        for (const length of cuts) {
          response.write(bytes.subarray(at, (at += length)));
          await nextTurn();
        }
        response.end(bytes.subarray(at));
      } else response.end('{"metadata":{"resourceVersion":"1"}}');
    };
    const got = [];
    const { signal } = new AbortController();
    await expect(async () => {
      for await (const event of follow<any>(
        client,
        things,
        object => object,
        signal,
      )) {
        if (event.type === 'gone') got.push([true, event.item]);
        const items = event.type === 'seen' ? event.items : [];
        got.push(...items.map(item => [false, item]));
        expect(new Set(items.map(item => item.metadata.name)).size).toBe(
          items.length,
        );
      }
    }).rejects.toMatchObject({ code: 403 });
    expect(got).toEqual(
      sent
        .filter(({ type }) => type !== 'BOOKMARK')
        .map(({ type, object }) => [type === 'DELETED', object]),
    );
  };
  await fc.assert(
    fc.asyncProperty(
      eventsArb,
      fc.array(fc.integer({ min: 1, max: 120 })),
      follows,
    ),
    { seed: 8, numRuns: 30 },
  );
});

it('keeps a connection for the next calls, until one fails or the kubeconfig changes', async () => {
  const client = connect();
  const sockets = new Set();
  const connectionsAfter = async (...codes: number[]) => {
    for (const code of codes) {
      handle = ({ socket }, response) => {
        sockets.add(socket);
        response.writeHead(code).end('{}');
      };
      await client.get(things, 'a').catch(() => {});
      await nextTurn();
    }
    return sockets.size;
  };
  expect(await connectionsAfter(200, 200, 401)).toBe(1);
  expect(await connectionsAfter(200, 200)).toBe(2);
  writeKubeconfig('other');
  expect(await connectionsAfter(200)).toBe(3);
});

it('ends an open watch when aborted', async () => {
  const controller = new AbortController();
  handle = ({ url }, response) =>
    url!.includes('watch')
      ? response.write('{"type":"DELETED","object":{}}\n')
      : response.end('{"metadata":{"resourceVersion":"1"}}');
  const types: string[] = [];
  for await (const { type } of follow(
    connect(),
    things,
    object => object,
    controller.signal,
  )) {
    types.push(type);
    if (type === 'gone') controller.abort();
  }
  expect(types).toEqual(['listing', 'seen', 'listed', 'gone']);
});
