import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

/** JSON values kept as one file each, so that a write costs the same however many there are. */
export class DataFolder {
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
    mkdirSync(path, { recursive: true });
  }

  read<T>(key: string): T | undefined {
    const file = this.fileOf(key);
    return existsSync(file)
      ? JSON.parse(readFileSync(file, 'utf8'))
      : undefined;
  }

  keys(): string[] {
    return readdirSync(this.path)
      .filter(file => file.endsWith('.json'))
      .map(file => decodeURIComponent(file.slice(0, -'.json'.length)));
  }

  write(key: string, value: unknown): void {
    // A rename is atomic, so a killed process leaves the old value or the new one.
    const draft = join(this.path, 'draft');
    writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    renameSync(draft, this.fileOf(key));
  }

  remove(key: string): void {
    rmSync(this.fileOf(key));
  }

  private fileOf(key: string): string {
    return join(this.path, `${encodeURIComponent(key)}.json`);
  }
}
