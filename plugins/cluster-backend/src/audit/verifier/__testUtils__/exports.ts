import { generateKeyPairSync } from 'node:crypto';
import { canonicalJson, sha256 } from '../../hash';
import { signCheckpoint } from '../checkpoint';
import { checkpointLine, entryLine } from '../exportFormat';

export const newKey = () => generateKeyPairSync('ed25519');
export const signer = newKey();
export const signedAt = '2026-03-01T12:00:00.000Z';

export function chainOf(messages: string[]) {
  let previous = '0'.repeat(64);
  return messages.map((message, index) => {
    const sequence = index + 1;
    const text = canonicalJson({ sequence, previous, message });
    previous = sha256(text);
    return { sequence, text, hash: previous };
  });
}

export function checkpointAt({ sequence, hash }) {
  return { sequence, hash, at: signedAt, after: 0 };
}

export function tokenAt(entry, key = signer.privateKey) {
  return signCheckpoint(checkpointAt(entry), key);
}

export function exportOf(entries, token?: string) {
  return entries.map(entryLine).join('') + (token ? checkpointLine(token) : '');
}
