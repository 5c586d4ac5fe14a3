import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { makeTemporaryFolder, repository } from '../system/harness/folders';
import { PortalDatabase } from '../system/harness/PortalDatabase';
import { freePort, Program } from '../system/harness/Program';
import { assertReady } from '../system/harness/session';

const createApp = dirname(
  createRequire(__filename).resolve('@backstage/create-app/package.json'),
);

export type Template = 'default-app' | 'legacy-app';

const people = { developer: 'team-a', approver: 'platform' };

const organisation = Object.entries(people).flatMap(([user, group]) => [
  { kind: 'User', metadata: { name: user }, spec: { memberOf: [group] } },
  {
    kind: 'Group',
    metadata: { name: group },
    spec: { type: 'team', children: [] },
  },
]);

/** Backstage's own template in a temporary folder, with what any site adds: people, a database and an address. */
export class StockApp {
  static async create(template: Template): Promise<StockApp> {
    const app = new StockApp(template, await freePort());
    // Not the command, which also fetches a lockfile from the internet.
    const { templatingTask } = createRequire(createApp)(
      join(createApp, 'dist/lib/tasks.cjs.js'),
    );
    await templatingTask(join(createApp, 'templates', template), app.folder, {
      name: 'backstage',
      defaultBranch: 'main',
    });
    app.furnish();
    // The template may be of an earlier release. This is `versions:bump` without its download.
    await app.shell("yarn up '@backstage/*'");
    return app;
  }

  readonly url: string;
  readonly folder: string;
  private readonly home = makeTemporaryFolder('install');
  private backend?: Program;

  private constructor(
    private readonly template: Template,
    private readonly port: number,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.folder = join(this.home, 'backstage');
  }

  /** In the app's folder, with the template's own Yarn and the registry that npm is set to. */
  async shell(script: string): Promise<void> {
    const registry = execFileSync('npm', ['config', 'get', 'registry'], {
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
    const program = new Program('bash', ['-euc', script], {
      cwd: this.folder,
      env: {
        PATH: [join(this.home, 'bin'), process.env.PATH].join(delimiter),
        // With it, Yarn would not write its lockfile, and a warning would fail a build.
        CI: undefined,
        SLIPWAY: repository,
        YARN_NPM_REGISTRY_SERVER: registry,
        YARN_UNSAFE_HTTP_WHITELIST: new URL(registry).hostname,
        YARN_ENABLE_SCRIPTS: 'false',
        YARN_ENABLE_TELEMETRY: 'false',
      },
    });
    if ((await program.ended) !== 0) {
      throw new Error(`${script}\n${program.output.slice(-5000)}`);
    }
  }

  /** The guest provider signs everybody in as one person, so another takes a restart. */
  async startAs(user: keyof typeof people): Promise<void> {
    await this.backend?.stop('SIGTERM');
    const configs = ['app-config.yaml', 'app-config.local.yaml', 'site.yaml'];
    this.backend = new Program(
      process.execPath,
      [
        `--require=${join(repository, 'scripts/lib/exitWithParent.cjs')}`,
        '--require=@backstage/cli/config/nodeTransform.cjs',
        'src/index.ts',
        ...configs.map(file => `--config=../../${file}`),
      ],
      {
        cwd: join(this.folder, 'packages/backend'),
        env: { NODE_ENV: 'development', GUEST: `user:default/${user}` },
      },
    );
    await this.backend.until(() => assertReady(this.url));
  }

  get output(): string {
    return this.backend?.output ?? '';
  }

  async stop(): Promise<void> {
    await this.backend?.stop();
    if (!process.env.SLIPWAY_KEEP_APP) {
      rmSync(this.home, { recursive: true, force: true });
    }
  }

  private furnish(): void {
    const { folder, home, port, url } = this;
    mkdirSync(join(home, 'bin'));
    writeFileSync(
      join(home, 'bin/yarn'),
      `#!/bin/sh\nexec node "${folder}"/.yarn/releases/yarn-*.cjs "$@"\n`,
      { mode: 0o755 },
    );
    for (const entity of organisation) {
      appendFileSync(
        join(folder, 'examples/org.yaml'),
        `---\n${stringify({ apiVersion: 'backstage.io/v1alpha1', ...entity })}`,
      );
    }
    const prefix = `${this.template.replace('-', '_')}_`;
    writeFileSync(
      join(folder, 'site.yaml'),
      stringify({
        app: { baseUrl: url },
        backend: {
          baseUrl: url,
          listen: { host: '127.0.0.1', port },
          csp: { 'upgrade-insecure-requests': false },
          database: new PortalDatabase(prefix).config,
        },
        auth: { providers: { guest: { userEntityRef: '${GUEST}' } } },
      }),
    );
  }
}
