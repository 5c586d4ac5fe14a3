import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureApp } from './app.mjs';
import { root } from './paths.mjs';
import { withPostgres } from './postgres.mjs';
import { Failure, run } from './processes.mjs';
import { probePort } from './servers.mjs';
import {
  ensureChromium,
  ensureKubernetes,
  ensureOpenTofu,
} from './testPrograms.mjs';

const jest = ['package', 'test', '--watchAll=false'];
const needShared = ['/test/system/gardener/', '/test/system/routes.test.ts'];
const browserNeedsShared = 'changeForms.spec.ts';

/**
 * Readies what the tests that read ../shared need, or says that they are left out.
 *
 * @param {string[]} tests
 * @returns {Promise<boolean>}
 */
async function prepareShared(tests) {
  if (!existsSync(join(root, '../shared'))) {
    console.log(
      `There is no ../shared with Gardener's schemas and samples, so these are left out: ${tests.join(', ')}`,
    );
    return false;
  }
  await ensureKubernetes();
  return true;
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const suites = {
  database: args =>
    withPostgres(url =>
      run(
        'backstage-cli',
        [
          ...jest,
          ...args,
          '--passWithNoTests=false',
          '--testMatch=**/*.db.test.ts',
        ],
        {
          cwd: join(root, 'plugins/cluster-backend'),
          env: {
            BACKSTAGE_TEST_DISABLE_DOCKER: '1',
            BACKSTAGE_TEST_DATABASE_POSTGRES15_CONNECTION_STRING: url,
            SLIPWAY_TEST_POSTGRES: '1',
          },
        },
      ),
    ),

  async servers(args) {
    const folder = join(root, 'test/system');
    const options = [
      '--runInBand',
      '--passWithNoTests=false',
      `--rootDir=${folder}`,
    ];
    if (!(await prepareShared(needShared))) {
      options.push(...needShared.map(p => `--testPathIgnorePatterns=${p}`));
    }
    const openTofu = await ensureOpenTofu();
    await ensureApp();
    await withPostgres(url =>
      run('backstage-cli', [...jest, ...args, ...options], {
        cwd: folder,
        env: {
          SLIPWAY_TEST_POSTGRES_URL: url,
          SLIPWAY_TEST_OPENTOFU: openTofu,
        },
      }),
    );
  },

  async browser(args) {
    const chromium = await ensureChromium();
    const options = (await prepareShared([browserNeedsShared]))
      ? []
      : [`--grep-invert=${browserNeedsShared}`];
    await ensureApp();
    const data = mkdtempSync(join(tmpdir(), 'slipway-browser-'));
    try {
      await withPostgres(async url =>
        run(
          'playwright',
          ['test', '--config=test/browser', ...args, ...options],
          {
            env: {
              CHROMIUM_PATH: chromium,
              PORT: `${await probePort(0)}`,
              SLIPWAY_DATA: data,
              SLIPWAY_TEST_POSTGRES_URL: url,
            },
          },
        ),
      );
    } finally {
      rmSync(data, { recursive: true, force: true });
    }
  },
};

/**
 * Runs every suite, or the one named first with the other arguments.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function testSystem([name, ...args]) {
  if (name !== undefined && !Object.hasOwn(suites, name)) {
    throw new Failure(
      `Usage: npm run test:system -- [${Object.keys(suites).join(' | ')} [arguments]]`,
    );
  }
  for (const suite of name ? [suites[name]] : Object.values(suites)) {
    await suite(args);
  }
}
