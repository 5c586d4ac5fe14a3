import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { putFirstOnPath, root } from './paths.mjs';
import { npm } from './processes.mjs';
import { hashFiles, whenStale } from './stamps.mjs';

/**
 * Brings node_modules in line with the lockfile, and puts its programs on PATH.
 *
 * @returns {Promise<void>}
 */
export async function ensureDependencies() {
  const modules = join(root, 'node_modules');
  const lockfile = hashFiles([join(root, 'package-lock.json')]);
  await whenStale(join(modules, '.slipway-stamp'), lockfile, async () => {
    // npm writes this file last. `npm ci` starts from nothing, which suits a
    // half-made folder and wastes minutes on a whole one.
    if (existsSync(join(modules, '.package-lock.json'))) {
      console.log('Updating dependencies...');
      await npm(['install', '--no-save', '--include=dev']);
    } else {
      console.log('Installing dependencies, which takes a minute or two...');
      await npm(['ci', '--include=dev']);
    }
  });
  putFirstOnPath(join(modules, '.bin'));
}
