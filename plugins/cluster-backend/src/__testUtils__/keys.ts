import { generateKeyPairSync, randomBytes } from 'node:crypto';

export function newEncryptionKey() {
  return randomBytes(32).toString('base64');
}

export function newSigningKey() {
  return generateKeyPairSync('ed25519')
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString();
}

export const testKeys = {
  encryption: [newEncryptionKey()],
  signing: [newSigningKey()],
};
