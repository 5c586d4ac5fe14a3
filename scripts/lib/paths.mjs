import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Programs that the scripts install for themselves. */
export const toolchain = join(root, '.toolchain');

/** npm runs scripts in the root, but paths are typed relative to this. */
export const callerDirectory = process.env.INIT_CWD ?? process.cwd();

/**
 * @param {string} program
 * @returns {string | undefined}
 */
export function findOnPath(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map(directory => join(directory, program))
    .find(file => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** @param {string} directory */
export function putFirstOnPath(directory) {
  process.env.PATH = `${directory}${delimiter}${process.env.PATH}`;
}
