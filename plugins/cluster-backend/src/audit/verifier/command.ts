import { createReadStream } from 'node:fs';
import { parseArgs } from 'node:util';
import {
  BadCheckpointError,
  type Checkpoint,
  indexKeys,
  openCheckpoint,
  type PublicKeys,
} from './checkpoint';
import { readKeptTokens, readPublicKeys } from './commandFiles';
import { verifyExport } from './verifyExport';

const usage = `Usage: slipway-verify-audit EXPORT --key PUBLIC.pem [--checkpoint FILE]

  EXPORT        The audit log, as exported in JSON Lines.
  --key         A file of public keys. May be repeated.
  --checkpoint  A file of checkpoints kept earlier, such as an older export or
                lines of the portal's log. May be repeated.

Exits with 0 if the export verifies, 1 if it does not, and 2 if it could not be checked.`;

export interface CommandResult {
  exitCode: 0 | 1 | 2;
  message: string;
}

async function reading<Content>(
  path: string,
  read: (path: string) => Promise<Content>,
): Promise<Content> {
  try {
    return await read(path);
  } catch (error) {
    throw new Error(`Cannot use ${path}: ${(error as Error).message}`);
  }
}

/** What does not open says nothing against an export: anybody can put such text in a log. */
async function openKept(
  path: string,
  keys: PublicKeys,
): Promise<{ checkpoints: Checkpoint[]; faults: string[] }> {
  const checkpoints: Checkpoint[] = [];
  const faults: string[] = [];
  for (const token of await readKeptTokens(path)) {
    try {
      checkpoints.push(await openCheckpoint(token, keys));
    } catch (error) {
      if (!(error instanceof BadCheckpointError)) {
        throw error;
      }
      faults.push(error.message);
    }
  }
  if (checkpoints.length === 0) {
    throw new Error(`None of its checkpoints opens. The first ${faults[0]}.`);
  }
  return { checkpoints, faults };
}

async function verifyFiles(
  exportPath: string,
  keyPaths: string[],
  keptPaths: string[],
): Promise<CommandResult> {
  const keyLists = keyPaths.map(path => reading(path, readPublicKeys));
  const keys = await indexKeys((await Promise.all(keyLists)).flat());
  const files = await Promise.all(
    keptPaths.map(path => reading(path, () => openKept(path, keys))),
  );
  const kept = files.flatMap(file => file.checkpoints);
  const unusable = files.flatMap(file => file.faults);
  const passedOver =
    unusable.length > 0
      ? ` Passed over: ${unusable.length}, of which the first ${unusable[0]}.`
      : '';

  const { entries, firstBad, checkpoint } = await reading(exportPath, path =>
    verifyExport(createReadStream(path), keys, kept),
  );
  if (firstBad) {
    const message = `FAILED at entry ${firstBad.sequence}. ${firstBad.cause}`;
    return { exitCode: 1, message };
  }
  return {
    exitCode: 0,
    message: `OK: entries 1 to ${entries}, signed at ${checkpoint!.at}. Earlier checkpoints borne out: ${kept.length}.${passedOver}`,
  };
}

/** The `slipway-verify-audit` command. It needs nothing but its files. */
export async function verifyAudit(args: string[]): Promise<CommandResult> {
  try {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        key: { type: 'string', multiple: true },
        checkpoint: { type: 'string', multiple: true },
        help: { type: 'boolean', short: 'h' },
      },
    });
    if (values.help) {
      return { exitCode: 0, message: usage };
    }
    if (positionals.length !== 1 || !values.key) {
      throw new Error(`Name one export and at least one key.\n\n${usage}`);
    }
    return await verifyFiles(
      positionals[0],
      values.key,
      values.checkpoint ?? [],
    );
  } catch (error) {
    return { exitCode: 2, message: (error as Error).message };
  }
}
