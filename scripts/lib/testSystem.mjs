import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureApp } from './app.mjs';
import { ensureDebianPackages } from './debian.mjs';
import { withOpenStack } from './openStack.mjs';
import { root } from './paths.mjs';
import { withPostgres } from './postgres.mjs';
import { Failure, run } from './processes.mjs';
import { ensureReclass } from './reclass.mjs';
import { probePort } from './servers.mjs';
import {
  ensureChromium,
  ensureDiscoveryDocuments,
  ensureKubernetes,
  ensureOpenTofu,
  ensureSshServer,
} from './testPrograms.mjs';

const jest = ['package', 'test', '--watchAll=false'];
const needShared = [
  '/test/system/gardener/',
  '/test/system/routes.test.ts',
  '/test/system/puppet/(parameters|samples).test.ts',
  '/test/system/openshift/samples.test.ts',
];
const onOpenStack = '/test/system/openstack/';
const openStackNeedsShared = ['clouds', 'mirantis', 'rancher', 'samples'].map(
  name => `${onOpenStack}${name}.test.ts`,
);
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
      `There is no ../shared with the schemas and samples, so these are left out: ${tests.join(', ')}`,
    );
    return false;
  }
  await ensureKubernetes();
  return true;
}

/**
 * Runs the tests in test/system beside PostgreSQL.
 *
 * @param {string[]} args
 * @param {string[]} leftOut Patterns of paths.
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<void>}
 */
function runSystemTests(args, leftOut, env) {
  const folder = join(root, 'test/system');
  const options = [
    '--runInBand',
    '--passWithNoTests=false',
    `--rootDir=${folder}`,
    ...leftOut.map(pattern => `--testPathIgnorePatterns=${pattern}`),
  ];
  return withPostgres(url =>
    run('backstage-cli', [...jest, ...args, ...options], {
      cwd: folder,
      env: { ...env, SLIPWAY_TEST_POSTGRES_URL: url },
    }),
  );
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
          '--maxWorkers=2',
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
    const leftOut = (await prepareShared(needShared)) ? [] : needShared;
    const openTofu = await ensureOpenTofu();
    await ensureKubernetes();
    await ensureSshServer();
    await ensureDebianPackages(['puppet-agent', 'hiera-eyaml', 'openssl']);
    await ensureApp();
    await runSystemTests(args, [onOpenStack, ...leftOut], {
      SLIPWAY_TEST_OPENTOFU: openTofu,
      SLIPWAY_TEST_GOOGLE_DISCOVERY: await ensureDiscoveryDocuments(),
    });
  },

  async openstack(args) {
    const leftOut = (await prepareShared(openStackNeedsShared))
      ? []
      : openStackNeedsShared;
    await ensureKubernetes();
    await ensureDebianPackages(['golang-go', 'golang-gopkg-gcfg.v1-dev']);
    const reclassPython = await ensureReclass();
    await ensureApp();
    await withOpenStack(services =>
      runSystemTests(args, [`^(?!.*${onOpenStack})`, ...leftOut], {
        SLIPWAY_TEST_OPENSTACK: JSON.stringify(services),
        SLIPWAY_TEST_RECLASS_PYTHON: reclassPython,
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
