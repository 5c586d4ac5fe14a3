import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { ensureApp } from './app.mjs';
import { ensureDemoKeys } from './demoKeys.mjs';
import { callerDirectory, root } from './paths.mjs';
import { Failure, interrupted } from './processes.mjs';
import { probePort, startServer } from './servers.mjs';

const ownConfigFiles = [
  'app-config.yaml',
  'app-config.sandbox.yaml',
  'packages/app/app-config.yaml',
].map(file => join(root, file));

/**
 * @param {string[]} args
 * @returns {string[]}
 */
function readConfigFiles(args) {
  let given;
  try {
    const options = { config: { type: 'string', multiple: true } };
    given = parseArgs({ args, options }).values.config ?? [];
  } catch (error) {
    throw new Failure(
      `${error.message}\nUsage: npm start -- [--config FILE]...`,
    );
  }
  const files = given.map(file => resolve(callerDirectory, file));
  const missing = files.find(file => !existsSync(file));
  if (missing) {
    throw new Failure(`The config file ${missing} does not exist.`);
  }
  return files;
}

/** @returns {Promise<number>} */
async function readPort() {
  const text = process.env.PORT || '7007';
  const port = Number(text);
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new Failure(`PORT must be a number from 1 to 65535, not "${text}".`);
  }
  return probePort(port).catch(error => {
    throw new Failure(
      `Cannot listen on port ${port} (${error.code}). Stop what uses it, or set PORT to another.`,
    );
  });
}

/**
 * @param {import('./servers.mjs').Server} sandbox
 * @returns {Promise<void>}
 */
function sandboxReady(sandbox) {
  return new Promise(ready => {
    createInterface(sandbox.stdout).on('line', line => {
      console.log(line);
      if (line.startsWith('Sandbox ready')) {
        ready();
      }
    });
  });
}

/**
 * Serves the demo portal until it is interrupted or one of its servers ends.
 *
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function start(args) {
  const interruption = once(interrupted, 'abort').then(() => undefined);
  const configFiles = [...ownConfigFiles, ...readConfigFiles(args)];
  const port = await readPort();
  const data = process.env.SLIPWAY_DATA
    ? resolve(callerDirectory, process.env.SLIPWAY_DATA)
    : join(root, '.data');
  await ensureApp();

  mkdirSync(data, { recursive: true, mode: 0o700 });
  ensureDemoKeys(data);
  Object.assign(process.env, {
    PORT: `${port}`,
    SLIPWAY_DATA: data,
    SLIPWAY_ROOT: root,
    NODE_COMPILE_CACHE: join(root, 'node_modules/.cache/node'),
  });

  console.log('Starting the sandbox and the portal...');
  const sandbox = startServer('The sandbox', 'test/sandbox/src/main.ts', [
    '--data',
    data,
  ]);
  let backend;
  try {
    let failure = await Promise.race([
      sandboxReady(sandbox),
      sandbox.ended,
      interruption,
    ]);
    if (!failure && !interrupted.aborted) {
      backend = startServer(
        'The portal',
        'packages/backend/src/index.ts',
        configFiles.flatMap(file => ['--config', file]),
      );
      backend.stdout.pipe(process.stdout);
      failure = await Promise.race([
        backend.ended,
        sandbox.ended,
        interruption,
      ]);
    }
    if (failure) {
      throw new Failure(failure);
    }
  } finally {
    await backend?.stop();
    await sandbox.stop();
  }
}
