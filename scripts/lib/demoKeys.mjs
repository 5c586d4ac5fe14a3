import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const makers = {
  'encryption.key': () => randomBytes(32).toString('base64'),
  'signing.pem': () =>
    generateKeyPairSync('ed25519').privateKey.export({
      type: 'pkcs8',
      format: 'pem',
    }),
};

/**
 * Makes the keys that the demo's config names, unless they are there.
 *
 * @param {string} data
 * @returns {void}
 */
export function ensureDemoKeys(data) {
  for (const [name, make] of Object.entries(makers)) {
    const file = join(data, name);
    if (!existsSync(file)) {
      writeFileSync(file, make(), { mode: 0o600 });
    }
  }
}
