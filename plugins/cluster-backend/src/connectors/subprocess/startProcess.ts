import { assertError } from '@backstage/errors';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { attempt } from 'lodash';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { TargetUnavailableError } from '../TargetUnavailableError';

interface ProcessOptions {
  cwd: string;
  /** All that it gets besides `PATH`, and `cwd` as its home. */
  env?: Record<string, string>;
  input?: string | Buffer;
  /** Asks it to stop, and kills it if it has not after `graceMs`. */
  signal: AbortSignal;
  graceMs?: number;
}

interface Process {
  /** Of the process group, too. Absent if it did not start. */
  pid?: number;
  stdout: Readable;
  stderr: Readable;
  /** As a shell gives it. Settles once the program and all that it started are gone. */
  exitCode: Promise<number>;
}

/** Without a shell, and in a process group of its own, so that its children end with it. */
export function startProcess(
  command: string,
  args: string[],
  { cwd, env, input, signal, graceMs = 5_000 }: ProcessOptions,
): Process {
  signal.throwIfAborted();
  const child = spawn(command, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, ...env },
    detached: true,
  });
  // A program may end without reading its input.
  child.stdin.on('error', () => {}).end(input);

  const signalGroup = (name: NodeJS.Signals): unknown =>
    child.pid && attempt(() => process.kill(-child.pid!, name));
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    signalGroup('SIGTERM');
    lastResort = setTimeout(() => signalGroup('SIGKILL'), graceMs);
  };
  signal.addEventListener('abort', stop);

  async function wait(): Promise<number> {
    try {
      const [code, killedBy] = await once(child, 'exit');
      return code ?? 128 + constants.signals[killedBy as NodeJS.Signals];
    } catch (failure) {
      assertError(failure);
      throw new TargetUnavailableError(
        `Cannot run ${command} on the portal's host (${failure.code}). Is it installed, and executable?`,
        { needsOperator: true },
      );
    } finally {
      signal.removeEventListener('abort', stop);
      clearTimeout(lastResort);
      signalGroup('SIGKILL');
    }
  }
  const { pid, stdout, stderr } = child;
  return { pid, stdout, stderr, exitCode: wait() };
}
