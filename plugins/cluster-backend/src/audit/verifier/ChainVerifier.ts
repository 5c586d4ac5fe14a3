import type { Verification } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { sha256 } from '../hash';
import type { Checkpoint, Link } from './checkpoint';

const origin: Link = { sequence: 0, hash: '0'.repeat(64) };

/** Nothing more, so that a verifier also reads the entries of a later version. */
const linkSchema = z.object({ sequence: z.number(), previous: z.string() });

/** Names the first entry that cannot be relied on. */
export class BrokenChainError extends Error {
  name = 'BrokenChainError';

  constructor(
    readonly sequence: number,
    cause: string,
  ) {
    super(cause);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Takes the entries in order, wherever they come from, and holds none of them.
 * Each method throws a `BrokenChainError` at the first fault.
 */
export class ChainVerifier {
  /** The newest entry taken. */
  last: Link;
  /** The newest checkpoint that the entries bear out. */
  checkpoint?: Checkpoint;
  /** Checkpoints that the walk has yet to reach, the nearest last. */
  private readonly ahead: Checkpoint[];

  /** The signatures of both must have been checked. */
  constructor(options: { from?: Checkpoint; kept?: Checkpoint[] }) {
    this.checkpoint = options.from;
    this.last = options.from ?? origin;
    this.ahead = [...(options.kept ?? [])].sort(
      (a, b) => b.sequence - a.sequence,
    );
  }

  /** The first entry that no checkpoint has vouched for. */
  get firstUnsigned(): number {
    return (this.checkpoint?.sequence ?? 0) + 1;
  }

  /** Returns what the text holds. */
  add({ text, hash }: { text: string; hash: string }): unknown {
    const sequence = this.last.sequence + 1;
    const entry = sha256(text) === hash ? parseJson(text) : undefined;
    const link = linkSchema.safeParse(entry).data;
    if (!link) {
      throw new BrokenChainError(sequence, 'It is not what was hashed.');
    }
    if (link.sequence !== sequence) {
      throw new BrokenChainError(
        sequence,
        `It was removed or moved: entry ${link.sequence} stands in its place.`,
      );
    }
    if (link.previous !== this.last.hash) {
      throw this.unlinked();
    }
    this.last = { sequence, hash };
    while (this.ahead.at(-1)?.sequence === sequence) {
      this.confirm(this.ahead.pop()!);
    }
    return entry;
  }

  /** The chain must stand at this link. `source` is a noun for who says so. */
  expectAt(link: Link, source: string): void {
    const { sequence, hash } = this.last;
    if (link.sequence > sequence) {
      throw new BrokenChainError(
        sequence + 1,
        `It is missing: the log ends before it, and ${source} covers ${link.sequence} entries.`,
      );
    }
    if (link.sequence < sequence) {
      throw new BrokenChainError(
        link.sequence + 1,
        `It lies beyond ${source}.`,
      );
    }
    if (link.hash !== hash) {
      const first = Math.min(this.firstUnsigned, sequence);
      const suspects =
        first < sequence ? `It, or another up to entry ${sequence},` : 'It';
      throw new BrokenChainError(
        Math.max(first, 1),
        `${suspects} was changed and re-hashed: the chain differs from ${source}.`,
      );
    }
  }

  /** The chain must stand at this checkpoint, whose signature has been checked. */
  confirm(checkpoint: Checkpoint): void {
    this.expectAt(checkpoint, `the checkpoint of ${checkpoint.at}`);
    this.checkpoint = checkpoint;
  }

  /** There are no more entries, so no kept checkpoint may be left. */
  end(): void {
    if (this.ahead.length > 0) {
      this.confirm(this.ahead[0]);
    }
  }

  /** Runs a walk over this chain, and says how it ended. */
  async judge(walk: () => Promise<void>): Promise<Verification> {
    let firstBad: Verification['firstBad'];
    try {
      await walk();
    } catch (error) {
      if (!(error instanceof BrokenChainError)) {
        throw error;
      }
      firstBad = { sequence: error.sequence, cause: error.message };
    }
    const entries = firstBad ? firstBad.sequence - 1 : this.last.sequence;
    const { checkpoint } = this;
    return {
      ok: !firstBad,
      entries,
      firstBad,
      checkpoint:
        checkpoint && checkpoint.sequence <= entries
          ? { sequence: checkpoint.sequence, at: checkpoint.at }
          : undefined,
    };
  }

  /** Either side of a broken link may be the changed one, unless a checkpoint vouches for the earlier. */
  private unlinked(): BrokenChainError {
    const { sequence } = this.last;
    return sequence < this.firstUnsigned
      ? new BrokenChainError(
          sequence + 1,
          'It does not follow from what came before it.',
        )
      : new BrokenChainError(
          sequence,
          `Entry ${sequence + 1} does not follow from it: one of the two was changed and re-hashed, perhaps with entries before it.`,
        );
  }
}
