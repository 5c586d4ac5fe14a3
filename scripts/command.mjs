// Runs one of the backend package's programs from its source. It is not a
// command of run.mjs, whose exit code for any failure would read as tampering.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureDependencies } from './lib/dependencies.mjs';
import { ensureNode } from './lib/node.mjs';
import { callerDirectory, root } from './lib/paths.mjs';

const couldNotCheck = 2;
const [name, ...args] = process.argv.slice(2);

try {
  await ensureNode();
  await ensureDependencies();
  const { status } = spawnSync(
    'node',
    [
      `--require=${join(root, 'node_modules/@backstage/cli/config/nodeTransform.cjs')}`,
      '--no-deprecation',
      join(root, `plugins/cluster-backend/bin/slipway-${name}.js`),
      ...args,
    ],
    { cwd: callerDirectory, stdio: 'inherit' },
  );
  process.exitCode = status ?? couldNotCheck;
} catch (error) {
  console.error(error.message);
  process.exitCode = couldNotCheck;
}
