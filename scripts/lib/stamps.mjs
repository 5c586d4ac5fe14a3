import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { root } from './paths.mjs';

/**
 * @param {string[]} files
 * @returns {string}
 */
export function hashFiles(files) {
  const hash = createHash('sha256');
  for (const file of files.toSorted()) {
    hash.update(`${relative(root, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * Does the work unless the stamp says that it was done for these inputs. The
 * stamp is absent meanwhile, so work that was cut short is done again.
 *
 * @param {string} stamp
 * @param {string} inputs
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function whenStale(stamp, inputs, work) {
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) {
    return;
  }
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, inputs);
}
