import { run } from './processes.mjs';

/**
 * Runs a TypeScript file of the repository from its source.
 *
 * @param {string} file
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<void>}
 */
export function runTypeScript(file, args, env) {
  return run(
    'node',
    [
      '--require=@backstage/cli/config/nodeTransform.cjs',
      '--no-deprecation',
      file,
      ...args,
    ],
    { env },
  );
}
