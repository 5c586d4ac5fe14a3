import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  PuppetHost,
  PuppetRole,
} from '@slipway/plugin-cluster-common/internal';
import { groupBy, uniq } from 'lodash';
import { info, warning } from '../../shared/findings';
import { type SourceNode, textOf } from '../../shared/sourceTree';
import { keys } from '../data/keys';
import type { DataFile } from './dataFiles';

/** In an export, a host's name where its certname, and so its file's name, is another. */
export const nameKey = 'slipway::fqdn';

export interface FoundHost {
  host: PuppetHost;
  files: DataFile[];
}

const roles = new Map<string, PuppetRole>([
  ['server', 'server'],
  ['control-plane', 'server'],
  ['node', 'node'],
]);

export function firstOf(
  files: DataFile[],
  key: string,
): SourceNode | undefined {
  return files.find(({ data }) => data.has(key))?.data.get(key);
}

/** The role that a class such as `profile::k8s::worker` suggests. */
function roleByClass(files: DataFile[]): PuppetRole | undefined {
  const node = firstOf(files, keys.classes);
  const classes = (node?.kind === 'list' ? node.items : [node])
    .map(item => textOf(item) ?? '')
    .filter(name => /k8s|kube/.test(name));
  if (classes.some(name => /control|server|master/.test(name))) return 'server';
  return classes.some(name => /worker|node/.test(name)) ? 'node' : undefined;
}

/** Tells the hosts' files from those that all hosts share. */
export function findHosts(
  files: DataFile[],
  findings: Finding[],
): { hosts: FoundHost[]; shared: DataFile[] } {
  const named = files.filter(({ host }) => host);
  const unnamed = files.filter(
    file => !file.path && (file.data.has(keys.role) || roleByClass([file])),
  );
  const own = new Set([...named, ...unnamed]);
  const shared = files.filter(file => !own.has(file));
  const sharedRoles = uniq(
    shared.flatMap(({ data }) => textOf(data.get(keys.role)) ?? []),
  );
  const sharedRole = sharedRoles.length === 1 ? sharedRoles[0] : undefined;

  const hosts = [
    ...Object.values(groupBy(named, ({ host }) => `host ${host}`)),
    ...unnamed.map(file => [file]),
  ].flatMap(group => {
    const role = roleOf(group, sharedRole, findings);
    return role
      ? { host: { ...namesOf(group, findings), role }, files: group }
      : [];
  });
  if (hosts.length === 0) {
    const message =
      'The files name no hosts. Add them in the form, or import their files too, each under a comment such as "# nodes/cp1.example.com.yaml".';
    findings.push(info('hosts-missing', 'hosts', message));
  }
  return { hosts, shared };
}

function roleOf(
  files: DataFile[],
  sharedRole: string | undefined,
  findings: Finding[],
): PuppetRole | undefined {
  const [{ line, host = 'this host' }] = files;
  const note = (code: string, message: string): undefined => {
    findings.push(warning(code, 'hosts', `Line ${line}: ${message}`));
    return undefined;
  };
  if (textOf(firstOf(files, keys.ensure)) === 'absent')
    return note('host-skipped', `Left out ${host}, which is being removed.`);

  const stated = textOf(firstOf(files, keys.role)) ?? sharedRole;
  if (stated !== undefined) {
    return (
      roles.get(stated) ??
      note(
        'host-skipped',
        `Left out ${host}, whose role is "${stated}". Slipway knows the roles ${[...roles.keys()].join(', ')}.`,
      )
    );
  }
  const has = (prefix: string): boolean =>
    files.some(({ data }) =>
      [...data.keys()].some(key => key.startsWith(prefix)),
    );
  const byKeys = has('k8s::server::') ? 'server' : 'node';
  const role = roleByClass(files) ?? (has('k8s::') ? byKeys : undefined);
  if (!role)
    return note('host-skipped', `Left out ${host}, which has no k8s:: key.`);
  note(
    'role-guessed',
    `No ${keys.role} is set for ${host}. Its classes and keys suggest a ${role}: check that.`,
  );
  return role;
}

function namesOf(
  files: DataFile[],
  findings: Finding[],
): Omit<PuppetHost, 'role'> {
  const [{ line, host: certname }] = files;
  const name = textOf(firstOf(files, nameKey)) ?? certname ?? '';
  if (!name.includes('.')) {
    const cause = name
      ? `"${name}" is not a full host name.`
      : 'Nothing says which host this file is for.';
    findings.push(
      warning(
        'host-unnamed',
        'hosts',
        `Line ${line}: ${cause} Give the name in the form, or in a comment such as "# nodes/cp1.example.com.yaml" above the file.`,
      ),
    );
  }
  return { name, ...(certname && certname !== name && { certname }) };
}
