// Runs every npm script of the repository. It must work before anything is
// installed and on Node 20, so it and its modules use only what Node ships.
import { ensureApp } from './lib/app.mjs';
import { bench } from './lib/bench.mjs';
import { ensureDependencies } from './lib/dependencies.mjs';
import { ensureNode } from './lib/node.mjs';
import { pack } from './lib/pack.mjs';
import { Failure, run } from './lib/processes.mjs';
import { start } from './lib/start.mjs';
import { testInstall } from './lib/testInstall.mjs';
import { testSystem } from './lib/testSystem.mjs';
import { runTypeScript } from './lib/typeScript.mjs';

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const commands = {
  start,
  build: ensureApp,
  test: args =>
    run('backstage-cli', ['repo', 'test', '--watchAll=false', ...args], {
      env: { BACKSTAGE_TEST_DISABLE_DOCKER: '1' },
    }),
  'test:system': testSystem,
  'test:install': testInstall,
  bench,
  pack,
  async reports(args) {
    await run('tsc', []);
    await runTypeScript('test/reports/index.ts', args);
  },
  knip: args => run('knip', args),
  lint: args =>
    run('eslint', [
      '--ext=.ts,.tsx,.js,.mjs,.cjs',
      '--ignore-path=.gitignore',
      '--max-warnings=0',
      ...args,
      '.',
    ]),
  tsc: args => run('tsc', args),
  format: () => run('prettier', ['--write', '--log-level=warn', '.']),
  'format:check': () => run('prettier', ['--check', '.']),
};

const [name, ...args] = process.argv.slice(2);
try {
  if (!Object.hasOwn(commands, name)) {
    throw new Failure(`Name a command: ${Object.keys(commands).join(', ')}.`);
  }
  await ensureNode();
  await ensureDependencies();
  await commands[name](args);
} catch (error) {
  console.error(error instanceof Failure ? error.message : error);
  process.exitCode = 1;
}
