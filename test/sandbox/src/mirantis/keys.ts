import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateKey } from 'openpgp';

export interface SaltKeyFiles {
  publicKeyFile: string;
  privateKeyFile: string;
}

/** The Salt Master's GPG key pair, made unless the folder has it. */
export async function ensureSaltKeys(folder: string): Promise<SaltKeyFiles> {
  const publicKeyFile = join(folder, 'salt-master.pub.asc');
  const privateKeyFile = join(folder, 'salt-master.key.asc');
  if (!existsSync(publicKeyFile)) {
    const { publicKey, privateKey } = await generateKey({
      userIDs: [{ name: 'Stand-in Salt Master' }],
    });
    mkdirSync(folder, { recursive: true });
    writeFileSync(privateKeyFile, privateKey, { mode: 0o600 });
    writeFileSync(publicKeyFile, publicKey);
  }
  return { publicKeyFile, privateKeyFile };
}
