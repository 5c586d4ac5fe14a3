import { once } from 'node:events';
import { createServer, request } from 'node:https';
import { pipeline } from 'node:stream';
import type { RealGarden } from './garden';
import { freePort } from './Program';

/** Stands between a portal and a garden, as a network that a test controls. */
export interface Relay {
  url: string;
  /** Every call that would change a Shoot, as method and name. */
  writes: string[];
  /** Lets the next write through and loses its answer. Resolves at that point. */
  loseNextAnswer(): Promise<void>;
  /** Keeps the next call about a Shoot, or its next write, from the garden. Resolves once that call has come. */
  holdNext(what: 'call' | 'write', name: string): Promise<{ letGo(): void }>;
  /** Drops every connection and refuses new ones. */
  stop(): Promise<void>;
  start(): Promise<void>;
}

export async function startRelay(garden: RealGarden): Promise<Relay> {
  const port = await freePort();
  const writes: string[] = [];
  let onLostAnswer: (() => void) | undefined;
  const holds = new Map<
    string,
    { writesOnly: boolean; onHeld(held: { letGo(): void }): void }
  >();

  const server = createServer(garden.tls, async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const url = new URL(`${garden.url}${incoming.url}`);
    const isWrite =
      method !== 'GET' &&
      url.pathname.includes('/shoots') &&
      !url.searchParams.has('dryRun');
    const name = /\/shoots\/([^/]+)/.exec(url.pathname)?.[1] ?? '';
    const hold = holds.get(name);
    if (hold && (isWrite || !hold.writesOnly)) {
      holds.delete(name);
      await new Promise<void>(letGo => hold.onHeld({ letGo }));
    }
    if (isWrite) {
      writes.push(`${method} ${name}`);
    }
    const upstream = request(url, { method, headers, ca: garden.tls.cert });
    upstream.on('response', answer => {
      if (isWrite && onLostAnswer) {
        onLostAnswer();
        onLostAnswer = undefined;
        return;
      }
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    upstream.on('error', () => outgoing.destroy());
    outgoing.on('close', () => upstream.destroy());
    incoming.pipe(upstream);
  });

  const relay: Relay = {
    url: `https://127.0.0.1:${port}`,
    writes,
    loseNextAnswer: () => new Promise(resolve => (onLostAnswer = resolve)),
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
