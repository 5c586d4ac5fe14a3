import { partition } from 'lodash';
import { GoogleApiError } from '../../../connectors/google';
import { titleOf } from './describe';
import { kindOf, type Run, type Supplies, type Write } from './kinds';
import { entryOf } from './ledger';
import type { Row } from './rows';

/** Rows in groups, each of which needs only the groups before it. */
export function wavesOf(rows: Row[]): Row[][] {
  if (rows.length === 0) return [];
  const waiting = new Set(rows);
  const [later, first] = partition(rows, ({ needs }) =>
    needs.some(need => waiting.has(need)),
  );
  return [first, ...wavesOf(later)];
}

/** Unlike `Promise.all`, leaves nothing running when it throws. */
export async function inParallel<Item, Result>(
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const running = items.map(work);
  await Promise.allSettled(running);
  return Promise.all(running);
}

/** A wave is logged whole before any of it is written, so no write is under way when a log refuses. */
export async function announce(
  { step }: Run,
  writes: (Write | undefined)[],
): Promise<void> {
  for (const write of writes) if (write) await step.log(write.message);
}

/** Makes those that are missing. What they need besides each other must be there. */
export async function makeRows(
  run: Run,
  rows: Row[],
  supplies: Supplies,
): Promise<void> {
  for (const wave of wavesOf(rows)) {
    const writes = await inParallel(wave, row =>
      kindOf(row).toMake(row, run, supplies),
    );
    await announce(run, writes);
    await inParallel(wave, async (row, index) => {
      await writes[index]?.perform();
      const entry = entryOf(row);
      if (entry) await run.step.record(entry);
    });
  }
}

/** Removes all that it can, and keeps a list of the rest. */
export class Removal {
  /** What stays on purpose, each with its reason. */
  readonly kept: string[] = [];
  /** What should have gone, each with its cause. */
  readonly stuck: string[] = [];

  constructor(private readonly run: Run) {}

  /** In the reverse of their making. */
  async remove(rows: Row[]): Promise<void> {
    const held = new Map<Row, Row>();
    const hold = (row: Row, cause: string): void => {
      this.stuck.push(lineOf(row, cause));
      for (const need of row.needs) held.set(need, row);
    };
    const attempt = async <Result>(
      row: Row,
      work: () => Promise<Result>,
    ): Promise<Result | undefined> => {
      try {
        return await work();
      } catch (failure) {
        if (!(failure instanceof GoogleApiError)) throw failure;
        hold(row, failure.message);
        return undefined;
      }
    };

    for (const wave of wavesOf(rows).reverse()) {
      const writes = await inParallel(wave, row =>
        attempt(row, async () => {
          const found = await kindOf(row).toRemove(row, this.run);
          const user = held.get(row);
          if (found && 'kept' in found) this.keep(row, found.kept);
          else if (found && user) hold(row, `The ${titleOf(user)} needs it.`);
          else if (found) return found;
          else await this.#forget(row);
          return undefined;
        }),
      );
      await announce(this.run, writes);
      await inParallel(wave, (row, index) =>
        attempt(row, async () => {
          if (!writes[index]) return;
          await writes[index].perform();
          await this.#forget(row);
        }),
      );
    }
  }

  keep(row: Row, reason: string): void {
    this.kept.push(lineOf(row, reason));
  }

  async #forget(row: Row): Promise<void> {
    const entry = entryOf(row);
    if (entry) await this.run.step.forget(entry);
  }
}

function lineOf(row: Row, text: string): string {
  return `The ${titleOf(row)} in ${row.project}: ${text}`;
}
