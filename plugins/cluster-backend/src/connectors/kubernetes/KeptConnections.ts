import type { RequestContext } from '@kubernetes/client-node';
import { pull } from 'lodash';
import type { Kubeconfig } from './kubeconfig';

/** Short, since a connection keeps the certificate files that it was made with. */
const lifetimeMs = 5000;

interface Connection {
  dispatcher: NonNullable<ReturnType<RequestContext['getDispatcher']>>;
  kubeconfig: Kubeconfig;
  endsAt: number;
  timer?: NodeJS.Timeout;
}

/**
 * Spares calls that follow each other a TLS handshake each: the library gives
 * every request a connection of its own. One serves one call at a time.
 */
export class KeptConnections {
  readonly #idle: Connection[] = [];

  /** A connection on which a call has failed is not used again. */
  async use<Result>(
    kubeconfig: Kubeconfig,
    request: RequestContext,
    call: () => Promise<Result>,
  ): Promise<Result> {
    const dispatcher = request.getDispatcher();
    if (!dispatcher) return call();

    const connection = this.#idle.findLast(
      idle => idle.kubeconfig === kubeconfig,
    ) ?? { dispatcher, kubeconfig, endsAt: performance.now() + lifetimeMs };
    pull(this.#idle, connection);
    clearTimeout(connection.timer);
    request.setDispatcher(connection.dispatcher);
    try {
      const result = await call();
      this.#keep(connection);
      return result;
    } catch (failure) {
      await connection.dispatcher.destroy();
      throw failure;
    }
  }

  #keep(connection: Connection): void {
    const hangUp = (): void => {
      pull(this.#idle, connection);
      connection.dispatcher.destroy(() => {});
    };
    const leftMs = connection.endsAt - performance.now();
    if (leftMs > 0) {
      connection.timer = setTimeout(hangUp, leftMs).unref();
      this.#idle.push(connection);
    } else {
      hangUp();
    }
  }
}
