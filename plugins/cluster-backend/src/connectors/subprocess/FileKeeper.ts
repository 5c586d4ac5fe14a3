import { isError } from '@backstage/errors';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export interface KeptFiles {
  names: string[];
  /** Gets each new content, one call at a time. Never an empty or removed file. */
  save: (name: string, content: string) => Promise<void>;
  /** Tells a whole file from one that is being written, or was when the program was killed. */
  isWhole?: (name: string, content: string) => boolean;
  intervalMs?: number;
}

const lastTries = 3;

/** Saves the files that a program writes, so that they outlast its folder. */
export class FileKeeper {
  readonly #folder: string;
  readonly #kept: KeptFiles;
  readonly #saved: Map<string, string>;

  constructor(folder: string, kept: KeptFiles, given: Record<string, string>) {
    this.#folder = folder;
    this.#kept = kept;
    this.#saved = new Map(Object.entries(given));
  }

  /** A save that fails is tried again at the next look. Only the last ones can fail the run. */
  async keepUntil(ended: AbortSignal): Promise<void> {
    const { intervalMs = 250 } = this.#kept;
    while (!ended.aborted) {
      await this.#saveChanged().catch(() => {});
      await sleep(intervalMs, undefined, { signal: ended }).catch(() => {});
    }
    for (let tries = 1; ; tries++) {
      try {
        return await this.#saveChanged();
      } catch (failure) {
        if (tries === lastTries) throw failure;
        await sleep(intervalMs * 4 * tries);
      }
    }
  }

  async #saveChanged(): Promise<void> {
    const { names, save, isWhole = () => true } = this.#kept;
    for (const name of names) {
      const content = await this.#read(name);
      if (
        content &&
        content !== this.#saved.get(name) &&
        isWhole(name, content)
      ) {
        await save(name, content);
        this.#saved.set(name, content);
      }
    }
  }

  async #read(name: string): Promise<string | undefined> {
    try {
      return await readFile(join(this.#folder, name), 'utf8');
    } catch (failure) {
      if (isError(failure) && failure.code === 'ENOENT') return undefined;
      throw failure;
    }
  }
}
