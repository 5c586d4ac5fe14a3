import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { callerDirectory, root } from './paths.mjs';
import { Failure, npm, run } from './processes.mjs';

const builtFolders = [
  'plugins/cluster-common',
  'plugins/cluster-backend',
  'plugins/cluster-frontend',
  'plugins/catalog-module',
  'plugins/scaffolder-actions',
];

/** @param {string} folder */
function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/**
 * @param {string} folder
 * @param {string} destination
 * @returns {Promise<void>}
 */
async function packOne(folder, destination) {
  const cwd = join(root, folder);
  const archive = () => npm(['pack', cwd, `--pack-destination=${destination}`]);
  if (!builtFolders.includes(folder)) {
    await archive();
    return;
  }
  const cli = step =>
    run('backstage-cli', ['package', step], { cwd, quiet: true });
  await cli('build');
  // This points package.json at the built files, until postpack puts it back.
  await cli('prepack');
  try {
    await archive();
  } finally {
    await cli('postpack');
  }
}

/**
 * Builds the packages into `dist/packages`, or into the `slipway` folder of a
 * Backstage app, whose Yarn then takes them from there.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function pack([given, ...rest]) {
  const app = given && resolve(callerDirectory, given);
  if (rest.length > 0 || (app && !existsSync(join(app, 'backstage.json')))) {
    throw new Failure(
      'Usage: npm run pack -- [the folder of a Backstage app, which has its backstage.json]',
    );
  }
  const destination = app ? join(app, 'slipway') : join(root, 'dist/packages');
  mkdirSync(destination, { recursive: true });
  console.log('Building the packages, which takes about a minute...');
  await run('tsc', []);

  const resolutions = {};
  for (const folder of [...builtFolders, 'templates']) {
    await packOne(folder, destination);
    const { name, version } = readManifest(join(root, folder));
    const file = `${name.slice(1).replace('/', '-')}-${version}.tgz`;
    resolutions[name] = `file:./slipway/${file}`;
  }
  if (app) {
    const manifest = readManifest(app);
    manifest.resolutions = { ...manifest.resolutions, ...resolutions };
    writeFileSync(
      join(app, 'package.json'),
      `${JSON.stringify(manifest, null, 2)}\n`,
    );
  }
  console.log(`The packages are in ${destination}.`);
}
