import { signalChannels } from '@slipway/plugin-cluster-common';
import { once } from 'node:events';
import type { Session } from './session';

/** Keeps all that a portal sends to the sessions that fetch through it. */
export class Recorder {
  /** The text has the headers and the body. */
  readonly replies: { url: string; text: string }[] = [];
  readonly signals: string[] = [];

  readonly fetch: typeof fetch = async (input, init) => {
    const response = await fetch(input, init);
    const body = await response.clone().text();
    const text = `${[...response.headers].join('\n')}\n\n${body}`;
    this.replies.push({ url: response.url, text });
    return response;
  };

  /** Hears what the user's open pages would, until the replica ends. */
  async listen(replicaUrl: string, { token }: Session): Promise<void> {
    const socket = new WebSocket(`${replicaUrl}/api/signals`, token);
    socket.onmessage = ({ data }) => this.signals.push(`${data}`);
    await once(socket, 'open');
    for (const channel of [...Object.values(signalChannels), 'notifications']) {
      socket.send(JSON.stringify({ action: 'subscribe', channel }));
    }
  }
}
