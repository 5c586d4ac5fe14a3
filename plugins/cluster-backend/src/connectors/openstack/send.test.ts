import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Request, send } from './send';

const closed = expect.stringContaining('it closed the connection');

it.each([
  {
    name: 'repeats a GET whose reused connection was closed',
    method: 'GET',
    drops: [2],
    outcomes: ['1', '3'],
  },
  {
    name: 'repeats it only once',
    method: 'GET',
    drops: [2, 3],
    outcomes: ['1', closed],
  },
  {
    name: 'does not repeat it if the connection was new',
    method: 'GET',
    drops: [1],
    outcomes: [closed, '2'],
  },
  {
    name: 'never repeats a POST',
    method: 'POST',
    drops: [2],
    outcomes: ['1', closed],
  },
])('$name', async ({ method, drops, outcomes }) => {
  let calls = 0;
  const server = createServer(({ socket }, response) => {
    if (drops.includes(++calls)) socket.destroy();
    else response.end(`${calls}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const call = () =>
    send({
      service: 'Nova',
      method: method as Request['method'],
      url: new URL(
        `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      ),
      tls: {},
      timeoutMs: 30_000,
    }).then(
      ({ body }) => body,
      failure => failure.message,
    );

  const first = await call();
  await nextTurn();
  const second = await call();
  server.close().closeAllConnections();
  expect([first, second]).toEqual(outcomes);
});
