import { createMockDirectory } from '@backstage/backend-test-utils';
import { knex } from 'knex';
import { createSecretKey } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { openDatabase } from '../../__testUtils__/databases';
import { newEncryptionKey } from '../../__testUtils__/keys';
import { unseenColumns } from '../../inventory/clusterRow';
import { KeyRing } from '../../keys/KeyRing';
import { SecretStore } from '../SecretStore';
import { recoverSecrets } from './command';

const folder = createMockDirectory();
const key = newEncryptionKey();
const stored = { 'rke-kubeconfig': 'kind: Config\n', 'rke-state': '{"ü":1}' };

beforeAll(async () => {
  folder.setContent({
    'right.key': `\ufeff${key}\r\n`,
    'other.key': newEncryptionKey(),
    'short.key': 'c2hvcnQ=',
  });
  const db = knex({
    client: 'better-sqlite3',
    connection: { filename: folder.resolve('cluster.sqlite') },
    useNullAsDefault: true,
  });
  await openDatabase(db);
  for (const name of ['shop', 'other', 'bare']) {
    await db('clusters').insert({
      target: 'lab',
      name,
      cluster_id: `id-of-${name}`,
      provider: 'rke',
      owner: 'group:default/team-a',
      environment: 'development',
      spec: '{}',
      ...unseenColumns('ready', ''),
    });
  }
  const store = new SecretStore(
    db,
    new KeyRing([createSecretKey(key, 'base64')]),
  );
  for (const [name, value] of Object.entries(stored)) {
    await store.of('id-of-shop').set(name, value);
  }
  await store.of('id-of-other').set('foreign', 'Not to be written');
  await db.destroy();
});

function recover(cluster: string, out: string, ...keys: string[]) {
  return recoverSecrets([
    cluster,
    `--database=${folder.resolve('cluster.sqlite')}`,
    `--out=${folder.resolve(out)}`,
    ...keys.map(name => `--key=${folder.resolve(`${name}.key`)}`),
  ]);
}

it("writes one cluster's secrets for their owner's eyes alone, and overwrites nothing", async () => {
  expect(await recover('Lab/Shop', 'out', 'other', 'right')).toMatchObject({
    exitCode: 0,
  });

  expect(folder.content({ path: 'out', shouldReadAsText: true })).toEqual(
    stored,
  );
  const modeOf = (path: string) => statSync(folder.resolve(path)).mode % 0o1000;
  expect([modeOf('out'), modeOf('out/rke-state')]).toEqual([0o700, 0o600]);
  expect(await recover('lab/shop', 'out', 'right')).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining('already exists'),
  });
});

it.each([
  ['lab/shop', 'other', 2, 'needs the key'],
  ['lab/shop', 'short', 2, '32 bytes in Base64'],
  ['lab/nothing', 'right', 2, 'manages no cluster lab/nothing'],
  ['shop', 'right', 2, 'Usage'],
  ['lab/bare', 'right', 0, 'holds no secrets'],
])(
  'writes nothing for %s with the %s key',
  async (cluster, keyName, exitCode, cause) => {
    expect(await recover(cluster, 'none', keyName)).toEqual({
      exitCode,
      message: expect.stringContaining(cause),
    });
    expect(existsSync(folder.resolve('none'))).toBe(false);
  },
);
