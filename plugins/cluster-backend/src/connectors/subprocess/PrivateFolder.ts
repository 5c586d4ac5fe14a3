import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Its input ends when this process does, however that happens. The last line names a process group. */
const watchdogScript = `
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group"
rm -rf -- "$1"`;

/** A temporary folder for this user alone, which not even `kill -9` leaves behind. */
export class PrivateFolder {
  readonly path: string;
  readonly #watchdog: ChildProcess;

  static async create(): Promise<PrivateFolder> {
    const path = await mkdtemp(join(tmpdir(), 'slipway-'));
    const watchdog = spawn('/bin/sh', ['-c', watchdogScript, 'slipway', path], {
      // In a group of its own, so that it outlives a signal to ours.
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: process.env.PATH },
    });
    await once(watchdog, 'spawn');
    watchdog.unref();
    watchdog.stdin.on('error', () => {});
    if (watchdog.stdin instanceof Socket) watchdog.stdin.unref();
    return new PrivateFolder(path, watchdog);
  }

  private constructor(path: string, watchdog: ChildProcess) {
    this.path = path;
    this.#watchdog = watchdog;
  }

  /** Kills this process group if the portal dies. Clear it once the group is gone, since ids are used again. */
  tether(group: number | undefined): void {
    this.#watchdog.stdin?.write(`${group ?? ''}\n`);
  }

  async remove(): Promise<void> {
    try {
      await rm(this.path, { recursive: true, force: true });
    } finally {
      this.#watchdog.stdin?.end();
    }
  }
}
