import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { PortalDatabase } from './PortalDatabase';
import { makeTemporaryFolder, repository } from './folders';
import { freePort, Program } from './Program';
import { assertReady, type DemoUser, type Session, signIn } from './session';

export interface Portal {
  url: string;
  database: PortalDatabase;
  /** What the running backend has printed. */
  output(): string;
  signIn(user: DemoUser): Promise<Session>;
  /** As `kill -9` does. */
  kill(): Promise<void>;
  /** Starts it again on the same database. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** The demo portal's backend on PostgreSQL, with only the given targets. */
export async function startPortal(
  gardens: Record<string, { kubeconfig: string; readOnly?: boolean }>,
  /** Laid over the rest of the config. */
  config: object = {},
): Promise<Portal> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const cwd = makeTemporaryFolder('portal');
  const database = new PortalDatabase(`portal_${port}_`);

  const targets: Record<string, object> = {};
  for (const [name, { kubeconfig, readOnly }] of Object.entries(gardens)) {
    const file = `./${name}.kubeconfig`;
    writeFileSync(join(cwd, file), kubeconfig);
    targets[name] = { provider: 'gardener', kubeconfig: file, readOnly };
  }
  writeFileSync(
    join(cwd, 'config.yaml'),
    stringify({
      backend: { database: database.config },
      cluster: {
        targets,
        timing: { lease: { seconds: 5 }, poll: { milliseconds: 250 } },
      },
    }),
  );
  writeFileSync(join(cwd, 'overrides.yaml'), stringify(config));

  async function launch(): Promise<Program> {
    const program = new Program(
      process.execPath,
      [
        `--require=${join(repository, 'scripts/lib/exitWithParent.cjs')}`,
        `--require=${join(repository, 'node_modules/@backstage/cli/config/nodeTransform.cjs')}`,
        join(repository, 'packages/backend/src/index.ts'),
        `--config=${join(repository, 'app-config.yaml')}`,
        `--config=${join(cwd, 'config.yaml')}`,
        `--config=${join(cwd, 'overrides.yaml')}`,
      ],
      {
        cwd,
        env: {
          PORT: `${port}`,
          LOG_LEVEL: 'debug',
          SLIPWAY_ROOT: repository,
          NODE_COMPILE_CACHE: join(repository, 'node_modules/.cache/node'),
        },
      },
    );
    await program.until(() => assertReady(url));
    return program;
  }

  let backend = await launch();
  return {
    url,
    database,
    output: () => backend.output,
    signIn: user => signIn(url, user),
    async kill() {
      await backend.stop('SIGKILL');
    },
    async restart() {
      backend = await launch();
    },
    async stop() {
      await backend.stop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
