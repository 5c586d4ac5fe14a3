import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { PortalDatabase } from './PortalDatabase';
import { makeTemporaryFolder, repository } from './folders';
import { freePort } from './Program';
import { type Launch, Replica } from './Replica';
import type { DemoUser, Session } from './session';

/** A Gardener target's config, with the text of its kubeconfig in place of the path. */
type GardenTarget = { kubeconfig: string; [setting: string]: unknown };

interface Mode extends Launch {
  timing: object;
}

const testMode: Mode = {
  command: [join(repository, 'packages/backend/src/index.ts')],
  logLevel: 'debug',
  timing: { lease: { seconds: 5 }, poll: { milliseconds: 250 } },
};

export interface Portal {
  /** Of the first replica. */
  url: string;
  /** Has its config and key files. */
  folder: string;
  database: PortalDatabase;
  keys: { encryption: string; signing: string };
  replicas: Replica[];
  /** Starts another process on the same database and keys. `config` is for it alone. */
  addReplica(config?: object): Promise<Replica>;
  /** Replaces a target's file under the running replicas. */
  writeKubeconfig(target: string, text: string): void;
  /** Replaces what is laid over the rest of the config, from each replica's next start. */
  writeConfig(config: object): void;
  /** What all replicas have printed. */
  output(): string;
  /** At the first replica. */
  signIn(user: DemoUser): Promise<Session>;
  stop(): Promise<void>;
}

/** The demo portal's backend on PostgreSQL, with only the given targets and one replica so far. */
export async function startPortal(
  gardens: Record<string, GardenTarget>,
  /** Laid over the rest of the config. */
  config: object = {},
  { timing, ...launch }: Mode = testMode,
): Promise<Portal> {
  const folder = makeTemporaryFolder('portal');
  const database = new PortalDatabase(
    `portal_${randomBytes(4).toString('hex')}_`,
  );
  const replicas: Replica[] = [];

  function write(name: string, text: string): string {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }

  const keys = {
    encryption: randomBytes(32).toString('base64'),
    signing: `${generateKeyPairSync('ed25519').privateKey.export({
      type: 'pkcs8',
      format: 'pem',
    })}`,
  };
  write('encryption.key', keys.encryption);
  write('signing.pem', keys.signing);

  const targets: Record<string, object> = {};
  for (const [name, target] of Object.entries(gardens)) {
    const kubeconfig = write(`${name}.kubeconfig`, target.kubeconfig);
    targets[name] = { provider: 'gardener', ...target, kubeconfig };
  }
  const writeConfig = (overrides: object): string =>
    write('overrides.yaml', stringify(overrides));
  const sharedFiles = [
    join(repository, 'app-config.yaml'),
    write(
      'config.yaml',
      stringify({
        backend: { database: database.config },
        cluster: { targets, timing },
      }),
    ),
    writeConfig(config),
  ];

  async function addReplica(own: object = {}): Promise<Replica> {
    const port = await freePort();
    const configFiles = [...sharedFiles, write(`${port}.yaml`, stringify(own))];
    const replica = new Replica({ ...launch, port, folder, configFiles });
    replicas.push(replica);
    await replica.start();
    return replica;
  }

  const first = await addReplica();
  return {
    url: first.url,
    folder,
    database,
    keys,
    replicas,
    addReplica,
    writeKubeconfig: (target, text) => write(`${target}.kubeconfig`, text),
    writeConfig,
    output: () => replicas.map(replica => replica.output()).join(''),
    signIn: user => first.signIn(user),
    async stop() {
      await Promise.all(replicas.map(replica => replica.kill()));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
