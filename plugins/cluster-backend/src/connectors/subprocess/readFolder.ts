import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';

/** The text files of a folder and its subfolders, by relative path. Links are left out. */
export async function readFolder(
  folder: string,
): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  const options = { recursive: true, withFileTypes: true } as const;
  for (const entry of await readdir(folder, options)) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    files[relative(folder, path)] = await readFile(path, 'utf8');
  }
  return files;
}
