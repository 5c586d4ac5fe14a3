import { setTimeout as sleep } from 'node:timers/promises';
import type { Reading } from './reading';

interface Entry {
  last: Promise<Reading>;
  isUnderWay: boolean;
  /** Its last reading outlasted the patience. */
  isSlow: boolean;
}

/**
 * The newest reading of each cluster. A cluster that is slow to answer is read
 * in the background and shown as it last was, so that it holds up no other.
 */
export class Readings {
  readonly #entries = new Map<string, Entry>();
  readonly #patienceMs: number;

  constructor(patienceMs = 2000) {
    this.#patienceMs = patienceMs;
  }

  /** Starts a reading unless one is under way. */
  async of(id: string, read: () => Promise<Reading>): Promise<Reading> {
    const entry = this.#entries.get(id) ?? {
      last: Promise.resolve({ fault: 'It has not answered yet.' }),
      isUnderWay: false,
      isSlow: false,
    };
    this.#entries.set(id, entry);
    if (!entry.isUnderWay) {
      const { isSlow } = entry;
      const refreshed = this.#refresh(entry, read());
      if (!isSlow) await refreshed;
    }
    return entry.last;
  }

  keepOnly(ids: string[]): void {
    const kept = new Set(ids);
    for (const id of this.#entries.keys()) {
      if (!kept.has(id)) this.#entries.delete(id);
    }
  }

  /** Resolves when the reading or the patience ends. A failure shows in `last`. */
  async #refresh(entry: Entry, reading: Promise<Reading>): Promise<void> {
    entry.isUnderWay = true;
    const keep = (): void => {
      entry.last = reading;
      entry.isUnderWay = false;
    };
    await Promise.race([
      reading.then(keep, keep),
      sleep(this.#patienceMs, undefined, { ref: false }),
    ]);
    entry.isSlow = entry.isUnderWay;
  }
}
