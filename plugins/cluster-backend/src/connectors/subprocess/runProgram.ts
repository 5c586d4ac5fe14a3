import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { FileKeeper, type KeptFiles } from './FileKeeper';
import { PrivateFolder } from './PrivateFolder';
import { readFolder } from './readFolder';
import { readLines } from './readLines';
import { scrubberOf } from './scrubber';
import { startProcess } from './startProcess';

export interface ProgramRun {
  /** From the target's config, never from a spec: a name on `PATH`, or a path. */
  command: string;
  args: string[];
  env?: Record<string, string>;
  /** Put in its working folder first, by path, for this user's eyes only. */
  files?: Record<string, string>;
  /** Saved as they change and once more at the end, however the run ends. */
  keep?: KeptFiles;
  /** A folder inside its working folder, whose text files are read once it has ended. */
  collect?: string;
  /** Hidden in all output. */
  secrets?: string[];
  /** Gets both streams, a line at a time. If it throws, the program is stopped. */
  onLine?: (line: string) => Promise<void>;
  /** Past this, the program runs on and `onLine` hears no more. */
  maxOutputLength?: number;
  timeoutMs: number;
  /** Between asking it to stop and killing it. */
  graceMs?: number;
  signal?: AbortSignal;
}

export interface ProgramResult {
  exitCode: number;
  /** The end of the output, scrubbed, which is where programs say why they failed. */
  lastLines: string[];
  /** By path within the folder to `collect`. */
  collected?: Record<string, string>;
}

const lastLinesKept = 20;

/**
 * Runs a program in a private folder. A failing exit is a result; an abort, a
 * time-out and a program that cannot start (`TargetUnavailableError`) throw.
 */
export async function runProgram(run: ProgramRun): Promise<ProgramResult> {
  const { files = {}, keep, collect } = run;
  const folder = await PrivateFolder.create();
  try {
    for (const [name, content] of Object.entries(files)) {
      const path = resolveSafeChildPath(folder.path, name);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeFile(path, content, { mode: 0o600 });
    }
    const ended = new AbortController();
    const keeping =
      keep && new FileKeeper(folder.path, keep, files).keepUntil(ended.signal);
    try {
      const result = await runIn(folder, run);
      if (!collect) return result;
      const path = resolveSafeChildPath(folder.path, collect);
      return { ...result, collected: await readFolder(path) };
    } finally {
      ended.abort();
      await keeping;
    }
  } finally {
    await folder.remove();
  }
}

async function runIn(
  folder: PrivateFolder,
  run: ProgramRun,
): Promise<ProgramResult> {
  const { command, args, env, timeoutMs, graceMs } = run;
  const { secrets = [], onLine, maxOutputLength = 1_000_000 } = run;
  const stop = new AbortController();
  const signal = AbortSignal.any([
    stop.signal,
    ...(run.signal ? [run.signal] : []),
  ]);
  const scrub = scrubberOf(secrets);
  const lastLines: string[] = [];
  let outputLength = 0;
  let told = Promise.resolve();

  async function relay(stream: Readable): Promise<void> {
    for await (const raw of readLines(stream)) {
      const line = scrub(stripVTControlCharacters(raw));
      if (lastLines.push(line) > lastLinesKept) lastLines.shift();
      if (outputLength > maxOutputLength) continue;
      outputLength += line.length + 1;
      const text =
        outputLength > maxOutputLength ? '(Further output is left out.)' : line;
      // Not awaited: the limit bounds the queue, and a slow log must not stall the program.
      told = told
        .then(() => (signal.aborted ? undefined : onLine?.(text)))
        .catch(failure => stop.abort(failure));
    }
  }

  // A relative path is meant from the portal's folder, not from the program's.
  const file = command.includes('/') ? resolve(command) : command;
  const child = startProcess(file, args, {
    cwd: folder.path,
    env,
    signal,
    graceMs,
  });
  folder.tether(child.pid);
  const timer = setTimeout(() => {
    const limit = `${timeoutMs / 1000} seconds`;
    stop.abort(new Error(`${command} was stopped after ${limit}.`));
  }, timeoutMs);
  const [exitCode] = await Promise.all([
    child.exitCode.finally(() => {
      clearTimeout(timer);
      folder.tether(undefined);
    }),
    relay(child.stdout),
    relay(child.stderr),
  ]);
  await told;
  signal.throwIfAborted();
  return { exitCode, lastLines };
}
