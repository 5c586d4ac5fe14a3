import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { root } from './paths.mjs';

/** An error whose message says it all, so that no stack trace is printed. */
export class Failure extends Error {}

const stopping = new AbortController();

/** Aborted once the user, or whatever started npm, wants the command to end. */
export const interrupted = stopping.signal;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => stopping.abort());
}

// npm passes signals only to its shell, which may die without passing them on.
if (process.env.npm_lifecycle_event) {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && stopping.abort(), 500).unref();
}

/**
 * Runs a program to its end. If `quiet`, its output shows only when it fails.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, quiet?: boolean }} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, { cwd = root, env, quiet = false } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
      signal: interrupted,
    });
    const output = [];
    child.stdout?.on('data', chunk => output.push(chunk));
    child.stderr?.on('data', chunk => output.push(chunk));
    child.on('error', error => {
      if (!interrupted.aborted) {
        reject(new Failure(`Cannot run ${program}: ${error.message}`));
      }
    });
    child.on('close', (code, signal) => {
      if (interrupted.aborted) {
        reject(new Failure('Interrupted.'));
      } else if (code === 0) {
        resolve();
      } else {
        const summary = `${basename(program)} failed (${signal ?? `exit code ${code}`}).`;
        reject(new Failure(`${Buffer.concat(output)}${summary}`));
      }
    });
  });
}

/**
 * Uses the npm that the user called, which has their registry settings.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export function npm(args) {
  const all = [...args, '--ignore-scripts', '--no-audit', '--no-fund'];
  const script = process.env.npm_execpath;
  return script
    ? run('node', [script, ...all], { quiet: true })
    : run('npm', all, { quiet: true });
}
