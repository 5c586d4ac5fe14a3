import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { callerDirectory, root } from './paths.mjs';

const graceMs = 10_000;

/**
 * @typedef {object} Server
 * @property {import('node:stream').Readable} stdout
 * @property {Promise<string>} ended How it ended, as a sentence.
 * @property {() => Promise<void>} stop
 */

/**
 * Runs a TypeScript entry point from source, in the caller's directory.
 *
 * @param {string} title
 * @param {string} entry
 * @param {string[]} args
 * @returns {Server}
 */
export function startServer(title, entry, args) {
  const child = spawn(
    'node',
    [
      `--require=${join(root, 'scripts/lib/exitWithParent.cjs')}`,
      `--require=${join(root, 'node_modules/@backstage/cli/config/nodeTransform.cjs')}`,
      '--no-deprecation',
      join(root, entry),
      ...args,
    ],
    // Its own process group keeps Ctrl-C from it, so that servers stop in order.
    {
      cwd: callerDirectory,
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: true,
    },
  );
  const ended = once(child, 'close').then(
    ([code, signal]) => `${title} stopped (${signal ?? `exit code ${code}`}).`,
  );
  return {
    stdout: child.stdout,
    ended,
    async stop() {
      child.kill('SIGTERM');
      const timer = setTimeout(() => {
        console.error(`${title} did not stop when asked, so it is killed.`);
        child.kill('SIGKILL');
      }, graceMs);
      await ended;
      clearTimeout(timer);
    },
  };
}

/**
 * Binds a loopback port and lets it go again. Rejects if it is taken.
 *
 * @param {number} port 0 for any free one.
 * @returns {Promise<number>}
 */
export async function probePort(port) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const bound = server.address().port;
  await once(server.close(), 'close');
  return bound;
}
