import type { Verification } from '@slipway/plugin-cluster-common';
import { BrokenChainError, ChainVerifier } from './ChainVerifier';
import {
  BadCheckpointError,
  type Checkpoint,
  openCheckpoint,
  type PublicKeys,
} from './checkpoint';
import { parseCheckpointLine, parseEntryLine } from './exportFormat';
import { LineTooLongError, readLines } from './readLines';

/** Resolves to the token of the checkpoint that ends the entries. */
async function readEntries(
  chunks: AsyncIterable<Uint8Array>,
  chain: ChainVerifier,
): Promise<string> {
  const brokenHere = (cause: string): BrokenChainError =>
    new BrokenChainError(chain.last.sequence + 1, cause);
  let token: string | undefined;
  try {
    for await (const lines of readLines(chunks)) {
      for (const line of lines) {
        if (token) {
          throw brokenHere('It was added after the closing checkpoint.');
        }
        const entry = parseEntryLine(line);
        if (entry) {
          chain.add(entry);
          continue;
        }
        token = parseCheckpointLine(line);
        if (!token) {
          throw brokenHere(
            'Its line is not as Slipway exports it: the file was edited, cut short, reformatted or not saved as UTF-8.',
          );
        }
      }
    }
  } catch (error) {
    throw error instanceof LineTooLongError ? brokenHere(error.message) : error;
  }
  if (!token) {
    throw brokenHere(
      chain.last.sequence === 0
        ? 'The file is empty.'
        : 'The file ends before it without a checkpoint, so its tail was cut.',
    );
  }
  return token;
}

/** The signatures of the kept checkpoints must have been checked. */
export function verifyExport(
  chunks: AsyncIterable<Uint8Array>,
  keys: PublicKeys,
  kept: Checkpoint[] = [],
): Promise<Verification> {
  const chain = new ChainVerifier({ kept });
  return chain.judge(async () => {
    const token = await readEntries(chunks, chain);
    try {
      chain.confirm(await openCheckpoint(token, keys));
    } catch (error) {
      throw error instanceof BadCheckpointError
        ? new BrokenChainError(
            chain.firstUnsigned,
            `Nothing vouches for the log from here on: the closing checkpoint ${error.message}.`,
          )
        : error;
    }
    chain.end();
  });
}
