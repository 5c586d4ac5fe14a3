import { InputError } from '@backstage/errors';
import { uniq } from 'lodash';
import type { Clone } from './Clone';

interface Entry {
  path: string;
  kind: 'file' | 'folder' | 'link' | 'submodule';
  mode: string;
  /** Git's id of the content. */
  id: string;
  size: number;
}

const maxFileBytes = 4 * 1024 * 1024;

const kindsByMode: Record<string, Entry['kind']> = {
  '040000': 'folder',
  '120000': 'link',
  '160000': 'submodule',
};

/** The files of one commit. Paths are from the repository's root, which is `''`. */
export class Snapshot {
  readonly commit: string;
  readonly #clone: Clone;
  readonly #entries: Map<string, Entry>;
  readonly #contents = new Map<string, Buffer>();

  static async of(clone: Clone, commit: string): Promise<Snapshot> {
    const tree = await clone.run(['ls-tree', '-rtlz', commit]);
    const records = tree
      .toString()
      .matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g);
    const entries = [...records].map(([, mode, id, size, path]): Entry => {
      const kind = kindsByMode[mode] ?? 'file';
      return { path, kind, mode, id, size: Number(size) || 0 };
    });
    return new Snapshot(clone, commit, entries);
  }

  private constructor(clone: Clone, commit: string, entries: Entry[]) {
    this.commit = commit;
    this.#clone = clone;
    this.#entries = new Map(entries.map(entry => [entry.path, entry]));
  }

  /** Refuses a path that leaves the repository, or leads through a link, a submodule or a file. */
  entry(path: string): Entry | undefined {
    const names = path.split('/');
    if (names.some(name => /^(\.{0,2}|\.git)$|[\\\p{Cc}]/iu.test(name))) {
      throw new InputError(
        `${JSON.stringify(path)} is not a path inside the repository.`,
      );
    }
    for (let depth = 1; depth < names.length; depth++) {
      const parent = this.#entries.get(names.slice(0, depth).join('/'));
      if (!expectKind(parent, 'folder')) return undefined;
    }
    return this.#entries.get(path);
  }

  /** As `entry`, and refuses anything but a plain file. */
  file(path: string): Entry | undefined {
    return expectKind(this.entry(path), 'file');
  }

  /** What is directly in a folder, or at any depth below it. Nothing if there is no such folder. */
  list(folder: string, { recursive = false } = {}): Entry[] | undefined {
    if (folder && !expectKind(this.entry(folder), 'folder')) return undefined;
    const prefix = folder && `${folder}/`;
    return [...this.#entries.values()].filter(
      ({ path }) =>
        path.startsWith(prefix) &&
        (recursive || !path.includes('/', prefix.length)),
    );
  }

  /** The bytes as they are committed, or nothing if there is no such file. */
  async read(path: string): Promise<Buffer | undefined> {
    return (await this.readAll([path])).get(path);
  }

  /** By path, less those that are not there. One call of Git, however many. */
  async readAll(paths: string[]): Promise<Map<string, Buffer>> {
    const files = paths.flatMap(path => this.file(path) ?? []);
    const large = files.find(({ size }) => size > maxFileBytes);
    if (large) {
      throw new InputError(
        `${large.path} is larger than the ${maxFileBytes / 2 ** 20} MiB that Slipway reads.`,
      );
    }
    await this.#load(uniq(files).filter(({ id }) => !this.#contents.has(id)));
    return new Map(
      files.map(({ path, id }) => [path, Buffer.from(this.#contents.get(id)!)]),
    );
  }

  async #load(files: Entry[]): Promise<void> {
    if (files.length === 0) return;
    const input = files.map(({ id }) => `${id}\n`).join('');
    const output = await this.#clone.run(['cat-file', '--batch'], { input });
    let offset = 0;
    for (const { id, size, path } of files) {
      const header = `${id} blob ${size}\n`;
      const start = offset + header.length;
      if (output.toString('ascii', offset, start) !== header) {
        throw new Error(
          `The portal's copy of the repository has lost ${path}.`,
        );
      }
      this.#contents.set(id, output.subarray(start, start + size));
      offset = start + size + 1;
    }
  }
}

function expectKind(
  entry: Entry | undefined,
  kind: Entry['kind'],
): Entry | undefined {
  if (!entry || entry.kind === kind) return entry;
  const actual = entry.kind === 'link' ? 'symbolic link' : entry.kind;
  throw new InputError(
    `${entry.path} is a ${actual} in the repository, where Slipway needs a plain ${kind}.`,
  );
}
