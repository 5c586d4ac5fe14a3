import { spawnSync } from 'node:child_process';
import { findOnPath } from './paths.mjs';
import { Failure, run } from './processes.mjs';

export const isRoot = process.getuid?.() === 0;

export const canUseApt = isRoot && findOnPath('apt-get') !== undefined;

/**
 * @param {string} name
 * @returns {boolean}
 */
function isInstalled(name) {
  const args = ['--show', '--showformat=${db:Status-Status}', name];
  return `${spawnSync('dpkg-query', args).stdout}` === 'installed';
}

/**
 * Installs those that are missing, or says how to.
 *
 * @param {string[]} names
 * @returns {Promise<void>}
 */
export async function ensureDebianPackages(names) {
  const missing = names.filter(name => !isInstalled(name));
  if (missing.length === 0) {
    return;
  }
  const install = ['install', '--yes', '--no-install-recommends', ...missing];
  if (!canUseApt) {
    throw new Failure(
      `These tests need packages of Debian 12. Run \`sudo apt-get ${install.join(' ')}\`.`,
    );
  }
  console.log(`Installing ${missing.join(', ')} from Debian...`);
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, quiet: true };
  await run('apt-get', ['update'], options);
  await run('apt-get', install, options);
}
