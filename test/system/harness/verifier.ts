import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeTemporaryFolder, repository } from './folders';
import { Program } from './Program';
import type { Session } from './session';

export interface AuditExport {
  log: string;
  publicKeys: string;
}

export async function exportAudit({ cluster }: Session): Promise<AuditExport> {
  return {
    log: await (await cluster.downloadAuditLog()).text(),
    publicKeys: await (await cluster.downloadAuditKeys()).text(),
  };
}

/** Runs `npm run verify-audit` in a folder that has nothing but these files. */
export async function runVerifier(
  { log, publicKeys }: AuditExport,
  keptCheckpoints?: string,
): Promise<{ exitCode: number | null; output: string }> {
  const folder = makeTemporaryFolder('verifier');
  const file = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return name;
  };
  const args = [file('log.jsonl', log), '--key', file('keys.pem', publicKeys)];
  if (keptCheckpoints) {
    args.push('--checkpoint', file('kept.txt', keptCheckpoints));
  }
  const program = new Program(
    'npm',
    ['--prefix', repository, 'run', '--silent', 'verify-audit', '--', ...args],
    { cwd: folder },
  );
  const exitCode = await program.ended;
  rmSync(folder, { recursive: true });
  return { exitCode, output: program.output };
}
