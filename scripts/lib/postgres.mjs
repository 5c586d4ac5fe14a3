import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRoot } from './debian.mjs';
import { putFirstOnPath } from './paths.mjs';
import { probePort } from './servers.mjs';
import { ensurePostgres } from './testPrograms.mjs';

// PostgreSQL refuses to run as root.
const nobody = { uid: 65534, gid: 65534 };

/**
 * Does the work beside a throwaway PostgreSQL server on loopback.
 *
 * @param {(url: string) => Promise<void>} work
 * @param {{ fsync?: 'on' | 'off' }} [options]
 * @returns {Promise<void>}
 */
export async function withPostgres(work, { fsync = 'off' } = {}) {
  const programs = await ensurePostgres();
  putFirstOnPath(programs);
  const port = await probePort(0);
  const folder = mkdtempSync(join(tmpdir(), 'slipway-postgres-'));
  if (isRoot) {
    chownSync(folder, nobody.uid, nobody.gid);
  }
  const call = (program, args) =>
    execFileSync(join(programs, program), ['--pgdata=data', ...args], {
      cwd: folder,
      stdio: 'pipe',
      ...(isRoot && nobody),
    });
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'max_connections=300',
    `fsync=${fsync}`,
  ].map(setting => `-c ${setting}`);

  try {
    call('initdb', [
      '--auth=trust',
      '--username=postgres',
      '--encoding=UTF8',
      '--locale=C',
      '--no-sync',
    ]);
    call('pg_ctl', ['start', '--log=log', '-o', settings.join(' ')]);
    try {
      await work(`postgresql://postgres@127.0.0.1:${port}/postgres`);
    } finally {
      call('pg_ctl', ['stop', '--mode=immediate']);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
