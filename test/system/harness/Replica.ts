import { join } from 'node:path';
import { repository } from './folders';
import { Program } from './Program';
import { assertReady, type DemoUser, type Session, signIn } from './session';

export interface Launch {
  /** Node's flags, then the backend's entry point. */
  command: string[];
  /** Without one, the portal logs as it does for users. */
  logLevel?: string;
}

/** One process of the demo portal's backend. It keeps its port across restarts. */
export class Replica {
  readonly url: string;
  private readonly lives: Program[] = [];

  constructor(
    private readonly options: Launch & {
      port: number;
      /** Its working directory and data folder. */
      folder: string;
      configFiles: string[];
    },
  ) {
    this.url = `http://127.0.0.1:${options.port}`;
  }

  /** Resolves once it is ready. */
  async start(): Promise<void> {
    const { port, folder, configFiles, command, logLevel } = this.options;
    const program = new Program(
      process.execPath,
      [
        `--require=${join(repository, 'scripts/lib/exitWithParent.cjs')}`,
        `--require=${join(repository, 'node_modules/@backstage/cli/config/nodeTransform.cjs')}`,
        ...command,
        ...configFiles.map(file => `--config=${file}`),
      ],
      {
        cwd: folder,
        env: {
          PORT: `${port}`,
          LOG_LEVEL: logLevel,
          SLIPWAY_DATA: folder,
          SLIPWAY_ROOT: repository,
          NODE_COMPILE_CACHE: join(repository, 'node_modules/.cache/node'),
        },
      },
    );
    this.lives.push(program);
    await program.until(() => assertReady(this.url));
  }

  /** Lets it shut down, and so hand back its leases. */
  async stop(): Promise<void> {
    await this.lives.at(-1)?.stop('SIGTERM');
  }

  /** As `kill -9` does. */
  async kill(): Promise<void> {
    await this.lives.at(-1)?.stop('SIGKILL');
  }

  /** What it has printed since its first start. */
  output(): string {
    return this.lives.map(life => life.output).join('');
  }

  signIn(user: DemoUser): Promise<Session> {
    return signIn(this.url, user);
  }
}
