import { withPostgres } from './postgres.mjs';
import { run } from './processes.mjs';
import { ensureChromium } from './testPrograms.mjs';

/**
 * Follows the install page in new Backstage apps. The arguments go to Playwright.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function testInstall(args) {
  const chromium = await ensureChromium();
  await withPostgres(url =>
    run('playwright', ['test', '--config=test/install', ...args], {
      env: { CHROMIUM_PATH: chromium, SLIPWAY_TEST_POSTGRES_URL: url },
    }),
  );
}
