import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toolchain } from './paths.mjs';
import { run } from './processes.mjs';
import { whenStale } from './stamps.mjs';

/**
 * The `bin` folder of an environment that an earlier run installed in full.
 *
 * @param {string} name
 * @returns {string | undefined}
 */
export function findCondaEnvironment(name) {
  const prefix = join(toolchain, name);
  return existsSync(join(prefix, '.stamp')) ? join(prefix, 'bin') : undefined;
}

/**
 * Installs conda-forge packages into the toolchain folder.
 *
 * @param {string} name
 * @param {string[]} packages
 * @param {string[]} [flags] For `micromamba create`.
 * @returns {Promise<string>} The environment's `bin` folder.
 */
export async function ensureCondaEnvironment(name, packages, flags = []) {
  const prefix = join(toolchain, name);
  await whenStale(join(prefix, '.stamp'), packages.join(' '), async () => {
    console.log(`Installing ${packages.join(', ')} from conda-forge...`);
    rmSync(prefix, { recursive: true, force: true });
    await run(
      'micromamba',
      [
        'create',
        '--yes',
        '-p',
        prefix,
        '-c',
        'conda-forge',
        ...flags,
        ...packages,
      ],
      { quiet: true },
    );
  });
  return join(prefix, 'bin');
}
