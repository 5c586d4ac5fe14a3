import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { PrivateFolder } from '../subprocess/PrivateFolder';
import { startProcess } from '../subprocess/startProcess';
import { TargetUnavailableError } from '../TargetUnavailableError';

export interface GitCall {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Passed in the environment, which other users cannot list. */
  settings?: Record<string, string>;
  signal?: AbortSignal;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

const timeoutMs = 120_000;
const maxOutputBytes = 128 * 1024 * 1024;

const fixedSettings = {
  'core.hooksPath': '/dev/null',
  'gc.autoDetach': 'false',
  'maintenance.autoDetach': 'false',
};

/**
 * A bare repository that belongs to this process alone, so replicas share no
 * locks. With no work tree, no filter, attribute or link ever takes effect.
 */
export class Clone {
  #folder?: Promise<PrivateFolder>;

  /** Resolves whatever the exit code. */
  async try(args: string[], call: GitCall = {}): Promise<GitResult> {
    return runGit((await this.#open()).path, args, call);
  }

  async run(args: string[], call?: GitCall): Promise<Buffer> {
    return outputOf(args, await this.try(args, call));
  }

  async text(args: string[], call?: GitCall): Promise<string> {
    return (await this.run(args, call)).toString().trim();
  }

  /** Lends a private folder to one piece of work. */
  async withScratch<Result>(
    work: (folder: string) => Promise<Result>,
  ): Promise<Result> {
    const folder = await mkdtemp(join((await this.#open()).path, 'scratch-'));
    try {
      return await work(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Makes it anew if that failed before, or a cleaner of temporary files has been at it. */
  #open(): Promise<PrivateFolder> {
    this.#folder = (this.#folder ?? create()).then(async folder => {
      if (existsSync(join(folder.path, 'HEAD'))) return folder;
      await folder.remove();
      return create();
    });
    return this.#folder.catch(failure => {
      this.#folder = undefined;
      throw failure;
    });
  }
}

async function create(): Promise<PrivateFolder> {
  const folder = await PrivateFolder.create();
  try {
    const args = ['init', '--bare', '--template='];
    outputOf(args, await runGit(folder.path, args, {}));
    return folder;
  } catch (failure) {
    await folder.remove();
    throw failure;
  }
}

function outputOf([command]: string[], result: GitResult): Buffer {
  if (result.exitCode === 0) return result.stdout;
  throw new Error(`git ${command} failed: ${result.stderr.trim()}`);
}

async function runGit(
  folder: string,
  args: string[],
  { input, env, settings, signal }: GitCall,
): Promise<GitResult> {
  const stop = new AbortController();
  const either = AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]);
  const child = startProcess('git', args, {
    cwd: folder,
    input,
    signal: either,
    env: {
      GIT_DIR: folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ATTR_NOSYSTEM: '1',
      GIT_LITERAL_PATHSPECS: '1',
      GIT_TERMINAL_PROMPT: '0',
      ...asEnvironment({ ...fixedSettings, ...settings }),
      ...env,
    },
  });
  const timer = setTimeout(() => {
    const message = `git ${args[0]} did not finish within ${timeoutMs / 1000} seconds.`;
    stop.abort(new TargetUnavailableError(message));
  }, timeoutMs);

  async function collect(stream: Readable): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of stream) {
      bytes += chunk.length;
      if (bytes <= maxOutputBytes) chunks.push(chunk);
      else
        stop.abort(new Error(`git ${args[0]} gave more than Slipway reads.`));
    }
    return Buffer.concat(chunks);
  }

  const [exitCode, stdout, stderr] = await Promise.all([
    child.exitCode.finally(() => clearTimeout(timer)),
    collect(child.stdout),
    collect(child.stderr),
  ]);
  either.throwIfAborted();
  return { exitCode, stdout, stderr: stderr.toString() };
}

function asEnvironment(
  settings: Record<string, string>,
): Record<string, string> {
  const entries = Object.entries(settings);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(entries.length)],
    ...entries.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  ]);
}
