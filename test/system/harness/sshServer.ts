import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { freePort, Program } from './Program';

export interface SshServer {
  /** Such as `ssh://git@127.0.0.1:2222`. */
  url: string;
  /** Its line for a known_hosts file, less the key. */
  knownAs: string;
  stop(): Promise<unknown>;
}

const nobody = '65534';

/** Writes a private key to the path, and its public half to `<path>.pub`. */
export function makeSshKey(path: string): void {
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', path]);
}

/** OpenSSH's own daemon on loopback, never as root. The folder becomes its user's. */
export async function startSshServer(options: {
  folder: string;
  hostKey: string;
  authorizedKeys: string;
}): Promise<SshServer> {
  const { folder, hostKey, authorizedKeys } = options;
  const port = await freePort();
  const settings = [
    `ListenAddress=127.0.0.1:${port}`,
    `HostKey=${hostKey}`,
    `AuthorizedKeysFile=${authorizedKeys}`,
    'AuthenticationMethods=publickey',
    'DisableForwarding=yes',
    'PidFile=none',
    'StrictModes=no',
  ].map(setting => `-o${setting}`);
  const sshd = ['/usr/sbin/sshd', '-D', '-e', '-f/dev/null', ...settings];
  const isRoot = userInfo().uid === 0;
  const [command, ...args] = isRoot ? [...asNobody(folder), ...sshd] : sshd;
  const program = new Program(command, args, { cwd: folder });
  await program.until(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'data').finally(() => socket.destroy());
  });
  return {
    url: `ssh://${isRoot ? 'git' : userInfo().username}@127.0.0.1:${port}`,
    knownAs: `[127.0.0.1]:${port}`,
    stop: () => program.stop(),
  };
}

/** `nobody` has no shell, so nss_wrapper shows the daemon a user list of its own. */
function asNobody(folder: string): string[] {
  const users = join(folder, 'passwd');
  const groups = join(folder, 'group');
  writeFileSync(users, `git:*:${nobody}:${nobody}::${folder}:/bin/sh\n`);
  writeFileSync(groups, `git:*:${nobody}:\n`);
  execFileSync('chown', ['-R', `${nobody}:${nobody}`, folder]);
  return [
    'setpriv',
    `--reuid=${nobody}`,
    `--regid=${nobody}`,
    '--clear-groups',
    'env',
    'LD_PRELOAD=libnss_wrapper.so',
    `NSS_WRAPPER_PASSWD=${users}`,
    `NSS_WRAPPER_GROUP=${groups}`,
  ];
}
