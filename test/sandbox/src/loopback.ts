import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Listener {
  port: number;
  stop(): Promise<void>;
}

/** A free port is used if the preferred one is absent or taken. */
export async function listenOnLoopback(
  server: Server,
  preferredPort: number = 0,
): Promise<Listener> {
  // On a busy machine, closing an idle connection races with its next request.
  server.keepAliveTimeout = 0;
  const listen = (port: number): Promise<unknown> =>
    once(server.listen(port, '127.0.0.1'), 'listening');
  await listen(preferredPort).catch(error => {
    if (error.code !== 'EADDRINUSE') throw error;
    return listen(0);
  });
  return {
    port: (server.address() as AddressInfo).port,
    async stop(): Promise<void> {
      const closed = new Promise(resolve => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
