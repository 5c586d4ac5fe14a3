import { rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureCondaEnvironment } from './conda.mjs';
import { ensureDebianPackages } from './debian.mjs';

/**
 * Debian's reclass needs an older Python than Debian has. Also installs gpg.
 *
 * @returns {Promise<string>} A Python that can import reclass.
 */
export async function ensureReclass() {
  await ensureDebianPackages(['reclass', 'gpg', 'gpg-agent']);
  const bin = await ensureCondaEnvironment('reclass', [
    'python=3.9',
    'pyyaml',
    'pyparsing',
    'six',
  ]);
  const link = join(dirname(bin), 'lib/python3.9/site-packages/reclass');
  rmSync(link, { force: true });
  symlinkSync('/usr/lib/python3/dist-packages/reclass', link);
  return join(bin, 'python');
}
