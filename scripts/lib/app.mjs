import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.mjs';
import { run } from './processes.mjs';
import { hashFiles, whenStale } from './stamps.mjs';

const app = join(root, 'packages/app');
const bundledPackages = [
  app,
  join(root, 'plugins/cluster-common'),
  join(root, 'plugins/cluster-frontend'),
];
const notBundled = /^(node_modules|dist|coverage|__testUtils__)$|\.test\.tsx?$/;

/**
 * @param {string} folder
 * @returns {string[]}
 */
function listSources(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(entry => !notBundled.test(entry.name))
    .flatMap(entry => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? listSources(path) : [path];
    });
}

/**
 * Bundles the pages if their sources changed. The backend hands the bundle its
 * config when it serves it, so one build does for every port and config file.
 *
 * @returns {Promise<void>}
 */
export async function ensureApp() {
  const sources = hashFiles([
    join(root, 'package-lock.json'),
    ...bundledPackages.flatMap(listSources),
  ]);
  await whenStale(join(app, 'dist/.stamp'), sources, async () => {
    console.log('Building the pages, which takes about a minute...');
    await run(
      'backstage-cli',
      ['package', 'build', `--config=${join(app, 'app-config.yaml')}`],
      // With CI set, a warning about a dependency would fail the build.
      { cwd: app, env: { CI: 'false' }, quiet: true },
    );
  });
}
