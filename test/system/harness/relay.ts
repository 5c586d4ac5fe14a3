import { once } from 'node:events';
import { createServer, request } from 'node:https';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { RealGarden } from './garden';
import { freePort } from './Program';

interface Call {
  /** The bearer token, which tells one caller from another. */
  token?: string;
  /** The name of the Shoot that it is about, if any. */
  shoot: string;
  /** The garden's answer, once there is one. */
  status?: number;
  /** True for a watch of Shoots, while it is open. */
  watching: boolean;
}

/** Stands between a portal and a garden, as a network that a test controls. */
export interface Relay {
  url: string;
  /** In the order in which they came. */
  calls: Call[];
  /** Every call that would change a Shoot, as method and name. */
  writes: string[];
  /** Lets the Shoot's next write through and loses its answer. Resolves at that point. */
  loseNextAnswer(name: string): Promise<void>;
  /**
   * Keeps the next call about a Shoot, or its next write, from the garden. Resolves once that call has come.
   * Let go, it arrives even if its sender has died.
   */
  holdNext(what: 'call' | 'write', name: string): Promise<{ letGo(): void }>;
  /** Drops every connection and refuses new ones. */
  stop(): Promise<void>;
  start(): Promise<void>;
}

export async function startRelay(garden: RealGarden): Promise<Relay> {
  const port = await freePort();
  const calls: Call[] = [];
  const writes: string[] = [];
  const losses = new Map<string, () => void>();
  const holds = new Map<
    string,
    { writesOnly: boolean; onHeld(held: { letGo(): void }): void }
  >();

  const server = createServer(garden.tls, async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const url = new URL(`${garden.url}${incoming.url}`);
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) {
      // Its sender died halfway through.
      return;
    }
    const aboutShoots = url.pathname.includes('/shoots');
    const isWrite =
      aboutShoots && method !== 'GET' && !url.searchParams.has('dryRun');
    const shoot =
      aboutShoots && method === 'POST'
        ? JSON.parse(body).metadata?.name
        : (/\/shoots\/([^/]+)/.exec(url.pathname)?.[1] ?? '');
    const call: Call = {
      token: headers.authorization?.replace('Bearer ', ''),
      shoot,
      watching: aboutShoots && url.searchParams.has('watch'),
    };
    calls.push(call);
    outgoing.on('close', () => (call.watching = false));

    const hold = holds.get(shoot);
    if (hold && (isWrite || !hold.writesOnly)) {
      holds.delete(shoot);
      await new Promise<void>(letGo => hold.onHeld({ letGo }));
    }
    if (isWrite) {
      writes.push(`${method} ${shoot}`);
    }
    const upstream = request(url, { method, headers, ca: garden.tls.cert });
    upstream.on('response', answer => {
      call.status = answer.statusCode;
      const onLost = isWrite && losses.get(shoot);
      if (onLost) {
        losses.delete(shoot);
        onLost();
        return;
      }
      // The caller may have been killed while its write was held back.
      if (outgoing.destroyed) {
        answer.resume();
        return;
      }
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    upstream.on('error', () => outgoing.destroy());
    outgoing.on('close', () => upstream.destroy());
    upstream.end(body);
  });

  const relay: Relay = {
    url: `https://127.0.0.1:${port}`,
    calls,
    writes,
    loseNextAnswer: name => new Promise(resolve => losses.set(name, resolve)),
    holdNext: (what, name) =>
      new Promise(onHeld =>
        holds.set(name, { writesOnly: what === 'write', onHeld }),
      ),
    async stop() {
      const closed = new Promise(resolve => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
    async start() {
      await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
  await relay.start();
  return relay;
}
