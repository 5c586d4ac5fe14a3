import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { eventually, Hopeless } from './eventually';

const startPatienceMs = 150_000;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A child process whose output is kept. */
export class Program {
  output = '';
  /** Its exit code, once it and all that share its output have ended. */
  readonly ended: Promise<number | null>;
  private readonly child: ChildProcess;
  private running = true;

  constructor(
    private readonly command: string,
    args: string[],
    options: { cwd: string; env?: NodeJS.ProcessEnv },
  ) {
    this.child = spawn(command, args, {
      cwd: options.cwd,
      // Under NODE_ENV=test, Backstage behaves differently than for users.
      env: { ...process.env, NODE_ENV: undefined, ...options.env },
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', text => (this.output += text));
    }
    this.child.on('error', error => (this.output += error.message));
    this.ended = new Promise(resolve =>
      this.child.on('close', code => {
        this.running = false;
        resolve(code);
      }),
    );
  }

  /** Waits for the probe to pass. If it never does, the error has the output. */
  async until(probe: () => Promise<unknown>): Promise<void> {
    try {
      await eventually(async () => {
        if (!this.running) {
          throw new Hopeless('it has ended');
        }
        await probe();
      }, startPatienceMs);
    } catch (error) {
      await this.stop();
      throw new Error(
        `${this.command} did not start: ${error}\n${this.output.slice(-5000)}`,
      );
    }
  }

  stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    this.child.kill(signal);
    return this.ended;
  }
}
