import { toError } from '@backstage/errors';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { CommandResult } from '../../audit/verifier/command';
import { KeyRing } from '../../keys/KeyRing';
import { encryptionKeySchema } from '../../keys/keysSchema';
import { readSecrets } from './readSecrets';

const usage = `Usage: slipway-recover-secrets TARGET/NAME --database DATABASE --key FILE --out FOLDER

  --database  The cluster plugin's database: a postgresql:// URL, or an SQLite file.
              Give a password in PGPASSWORD or ~/.pgpass.
  --schema    Its schema, if plugins share one PostgreSQL database.
  --key       A file with a key of cluster.keys.encryption. May be repeated.
  --out       A new folder, which gets one file for each secret.

It only reads the database, so the audit log does not show it.`;

async function readKeys(files: string[]): Promise<KeyRing> {
  const keys = files.map(async file => {
    const key = encryptionKeySchema.safeParse(await readFile(file, 'utf8'));
    if (!key.success) {
      throw new Error(`${file} is no key: it must be 32 bytes in Base64.`);
    }
    return key.data;
  });
  return new KeyRing(await Promise.all(keys));
}

async function recover(args: string[]): Promise<string> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      database: { type: 'string' },
      schema: { type: 'string' },
      key: { type: 'string', multiple: true },
      out: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { database, schema, key, out, help } = values;
  if (help) {
    return usage;
  }
  const [, target, name] =
    /^([^/\s]+)\/(\S+)$/.exec(positionals.join(' ')) ?? [];
  if (!name || !database || !key || !out) {
    throw new Error(
      `Name one cluster, the database, a key and a folder.\n\n${usage}`,
    );
  }

  const secrets = await readSecrets(
    { target: target.toLowerCase(), name: name.toLowerCase() },
    { database, schema, ring: await readKeys(key) },
  );
  if (secrets.size === 0) {
    return `Slipway holds no secrets of ${target}/${name}.`;
  }
  await mkdir(out, { mode: 0o700 });
  for (const [secret, value] of secrets) {
    await writeFile(join(out, encodeURIComponent(secret)), value, {
      mode: 0o600,
    });
  }
  return `Wrote to ${out}: ${[...secrets.keys()].join(', ')}.`;
}

/** The `slipway-recover-secrets` command. It needs no running portal. */
export async function recoverSecrets(args: string[]): Promise<CommandResult> {
  try {
    return { exitCode: 0, message: await recover(args) };
  } catch (error) {
    return { exitCode: 2, message: toError(error).message };
  }
}
