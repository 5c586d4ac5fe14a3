import { InputError } from '@backstage/errors';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

export function absolutePath(path: string, folder = '.'): string {
  return resolve(
    folder,
    path.replace(/^~(?=\/)/, () => homedir()),
  );
}

export function readText(what: string, file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (failure) {
    const { code } = failure as NodeJS.ErrnoException;
    throw new InputError(
      `The ${what} ${file} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}.`,
    );
  }
}
