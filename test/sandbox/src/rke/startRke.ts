import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RkeFaults, type Run, runCommand, type World } from './commands';

export interface RkeOptions extends Pick<World, 'servers' | 'workloads'> {
  /** Gets the program, `rke`, and an SSH key for it, `ssh-key`. */
  folder: string;
  /** How long each line of a run's log takes. None by default. */
  lineMs?: number;
}

export interface RkeStandIn {
  binary: string;
  keyFile: string;
  /** The last runs, oldest first, with the files that each was given. */
  runs: Pick<Run, 'args' | 'files'>[];
  /** Replaces the previous faults. */
  setFaults(faults: RkeFaults): void;
  stop(): Promise<void>;
}

const runsKept = 50;

/** A stand-in for the `rke` program, and for the hosts that it would reach over SSH. */
export async function startRke(options: RkeOptions): Promise<RkeStandIn> {
  const { servers, workloads, folder, lineMs = 0 } = options;
  const world: World = { servers, workloads, faults: {}, joined: new Map() };
  const runs: RkeStandIn['runs'] = [];

  async function serve(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const send = (event: object): void =>
      void response.write(`${JSON.stringify(event)}\n`);
    const say = (message: string, level: string): void =>
      send({
        print: `time="${new Date().toISOString()}" level=${level} msg=${JSON.stringify(message)}`,
      });
    try {
      const given = (await json(request)) as RkeStandIn['runs'][number];
      if (runs.push(given) > runsKept) runs.shift();
      await runCommand(world, {
        ...given,
        print: line => send({ print: line }),
        write: (name, content) => send({ write: name, content }),
        remove: name => send({ remove: name }),
        async log(message, level = 'info') {
          say(message, level);
          await sleep(lineMs);
          if (response.destroyed) throw new Error('The program was stopped.');
        },
      });
      send({ exitCode: 0 });
    } catch (failure) {
      say((failure as Error).message, 'fatal');
    }
    response.end();
  }

  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // eslint-disable-next-line no-restricted-syntax -- The sandbox is never bundled.
  const words = [process.execPath, join(__dirname, 'program.cjs'), url].map(
    word => `'${word.replaceAll("'", `'\\''`)}'`,
  );
  const binary = join(folder, 'rke');
  const keyFile = join(folder, 'ssh-key');
  const { privateKey } = generateKeyPairSync('ed25519');
  await mkdir(folder, { recursive: true });
  await writeFile(binary, `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, {
    mode: 0o700,
  });
  await writeFile(
    keyFile,
    privateKey.export({ type: 'pkcs8', format: 'pem' }),
    {
      mode: 0o600,
    },
  );

  return {
    binary,
    keyFile,
    runs,
    setFaults(faults) {
      world.faults = faults;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
