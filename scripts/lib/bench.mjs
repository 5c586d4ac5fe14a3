import { withPostgres } from './postgres.mjs';
import { ensureKubectl, ensureKubernetes } from './testPrograms.mjs';
import { runTypeScript } from './typeScript.mjs';

/**
 * Runs every benchmark, or the one named first with the other arguments.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function bench(args) {
  const runBenchmarks = env => runTypeScript('test/bench/index.ts', args, env);
  const [name] = args;
  if (![undefined, 'fleet', 'catalog'].includes(name)) {
    await runBenchmarks();
    return;
  }
  if (name !== 'catalog') {
    await ensureKubernetes();
    await ensureKubectl();
  }
  await withPostgres(url => runBenchmarks({ SLIPWAY_TEST_POSTGRES_URL: url }), {
    fsync: 'on',
  });
}
