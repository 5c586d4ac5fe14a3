import type {
  PuppetHost,
  PuppetRole,
} from '@slipway/plugin-cluster-common/internal';
import partition from 'lodash/partition';
import truncate from 'lodash/truncate';
import uniq from 'lodash/uniq';

export type ListedHost = Pick<PuppetHost, 'name' | 'role'>;

export type HostList =
  { hosts: ListedHost[]; problem?: never } | { hosts?: never; problem: string };

/** The plan refuses more. */
const maxHosts = 500;

const roleWords = new Map<string, PuppetRole>([
  ['server', 'server'],
  ['controller', 'server'],
  ['control-plane', 'server'],
  ['controlplane', 'server'],
  ['master', 'server'],
  ['node', 'node'],
  ['worker', 'node'],
]);

/** Its last label starts with a letter, which tells it from an address. The plan checks the rest. */
function isFullName(word: string): boolean {
  return word.length <= 253 && /^([a-z\d-]+\.)+[a-z][a-z\d-]*$/.test(word);
}

function readLine(line: string): HostList {
  const words = line
    .split('#', 1)[0]
    .toLowerCase()
    .replace(/^\s*-\s/, '')
    .split(/[\s,;:"']+/)
    .filter(Boolean)
    .map(word => word.replace(/\.$/, ''));
  const [saidRoles, names] = partition(words, word => roleWords.has(word));
  const [role = 'node', otherRole] = uniq(
    saidRoles.map(word => roleWords.get(word)),
  );
  const stray = names.find(name => !isFullName(name));
  if (stray !== undefined) {
    return {
      problem: `"${truncate(stray, { length: 80 })}" is neither a host's full name, with its domain, nor a role.`,
    };
  }
  if (otherRole)
    return { problem: 'It has two roles. Give each a line of its own.' };
  if (saidRoles.length > 0 && names.length === 0) {
    return {
      problem:
        'It has a role and no host. Put the role on the line of its hosts.',
    };
  }
  const coversAll = roleWords.has(words[0]) || saidRoles.length >= names.length;
  if (role === 'server' && !coversAll) {
    return {
      problem:
        'It does not say which of its hosts are servers. Give each server a line of its own.',
    };
  }
  return { hosts: names.map(name => ({ name, role })) };
}

/** Reads lines of host names, each line with at most one role. Without one, its hosts are nodes. */
export function readHostList(text: string, taken: readonly string[]): HostList {
  const seen = new Set(taken.map(name => name.toLowerCase()));
  const listed: ListedHost[] = [];
  for (const [index, line] of text.split(/\r\n|[\r\n]/).entries()) {
    const { hosts, problem } = readLine(line);
    if (!hosts) return { problem: `Line ${index + 1}: ${problem}` };
    for (const host of hosts) {
      if (seen.has(host.name)) {
        return { problem: `Line ${index + 1}: ${host.name} is there already.` };
      }
      seen.add(host.name);
      listed.push(host);
    }
    if (seen.size > maxHosts) {
      return { problem: `A cluster has at most ${maxHosts} hosts.` };
    }
  }
  return listed.length > 0
    ? { hosts: listed }
    : { problem: 'The list has no host.' };
}
