import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// eslint-disable-next-line no-restricted-syntax -- These tests never run from a bundle.
export const repository = join(__dirname, '../../..');

/** A path in the folder of outside samples that lies beside the repository. */
export function sharedFolder(...segments: string[]): string {
  return join(repository, '../shared', ...segments);
}

export function makeTemporaryFolder(purpose: string): string {
  return mkdtempSync(join(tmpdir(), `slipway-${purpose}-`));
}
