import { createPublicKey, type KeyObject } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { tokenPrefix } from './checkpoint';
import { entryPrefix } from './exportFormat';
import { readLines } from './readLines';

const publicKeyPattern =
  /-----BEGIN PUBLIC KEY-----([^-]*)-----END PUBLIC KEY-----/g;
const tokenPattern = new RegExp(`${tokenPrefix}[\\w-]*(\\.[\\w-]*){0,2}`, 'g');

/** A file may hold several keys, with other text around them. */
export async function readPublicKeys(path: string): Promise<KeyObject[]> {
  let text = '';
  for await (const lines of readLines(createReadStream(path))) {
    text += lines.join('');
  }
  const keys = [...text.matchAll(publicKeyPattern)].map(([, body]) =>
    createPublicKey({
      key: Buffer.from(body, 'base64'),
      format: 'der',
      type: 'spki',
    }),
  );
  if (
    keys.length === 0 ||
    keys.some(key => key.asymmetricKeyType !== 'ed25519')
  ) {
    throw new Error(
      'Expected Ed25519 public keys in PEM, saved as UTF-8. From a private key, make one with: openssl pkey -pubout',
    );
  }
  return keys;
}

/** Finds the checkpoints in an export, in lines of a log, or wherever they were pasted. */
export async function readKeptTokens(path: string): Promise<Set<string>> {
  const tokens = new Set<string>();
  for await (const lines of readLines(createReadStream(path))) {
    // An entry holds users' text, which may quote anything.
    for (const line of lines.filter(text => !text.startsWith(entryPrefix))) {
      for (const [token] of line.matchAll(tokenPattern)) {
        tokens.add(token);
      }
    }
  }
  if (tokens.size === 0) {
    throw new Error(
      `Expected UTF-8 text with a checkpoint, which begins with ${tokenPrefix}.`,
    );
  }
  return tokens;
}
