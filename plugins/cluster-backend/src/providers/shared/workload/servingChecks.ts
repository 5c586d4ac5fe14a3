import { isEqual, truncate, without } from 'lodash';
import { isServerAllowed as isAmong } from '../allowedServers';
import type { WorkloadNode } from './nodes';
import { readSigningRequest, type SigningRequest } from './signingRequest';

/** A machine that Slipway's own records give the cluster. */
export interface KnownHost {
  /** Its Node's name, which it may serve. */
  name: string;
  /** The other DNS names that it may serve, in lower case. */
  aliases?: string[];
  /** As its cloud lists them. Without these, its Node's own count. */
  addresses?: string[];
  /** Names, addresses and ranges that it may not serve whatever it reports, such as the API server's. */
  reserved: string[];
}

/** The `spec` of a CertificateSigningRequest. The API server fills in who asked. */
export interface ServingRequest {
  username: string;
  groups: string[];
  usages: string[];
  request: string;
}

const nodesGroup = 'system:nodes';

export function userOf({ name }: KnownHost): string {
  return `system:node:${name}`;
}

/** Why that host may not have the serving certificate, if anything speaks against it. */
export async function objectionToServing(
  { username, groups, usages, request }: ServingRequest,
  host: KnownHost,
  nodes: WorkloadNode[],
): Promise<string | undefined> {
  if (
    username !== userOf(host) ||
    !groups.includes(nodesGroup) ||
    !groups.includes('system:authenticated')
  ) {
    return "it does not come from the host's kubelet";
  }
  // Only a kubelet with an RSA key asks for key encipherment.
  const uses = without(usages, 'key encipherment').sort();
  if (!isEqual(uses, ['digital signature', 'server auth'])) {
    return "its usages are not a server's";
  }
  const parsed = await readSigningRequest(request);
  if (!parsed) return 'it cannot be read';
  if (!parsed.isSigned) return 'its signature is wrong';
  if (
    !isEqual(parsed.commonNames, [username]) ||
    !isEqual(parsed.organizations, [nodesGroup])
  ) {
    return "its subject is not the host's";
  }
  return objectionToNames(parsed.altNames, host, nodes);
}

/** A kubelet writes its own Node's addresses, so they alone prove nothing. */
function objectionToNames(
  altNames: SigningRequest['altNames'],
  host: KnownHost,
  nodes: WorkloadNode[],
): string | undefined {
  const own = nodes.find(({ name }) => name === host.name);
  if (!own) return 'the host is not a Node';
  if (altNames.length === 0) return 'it names no host or address';
  const others = nodes.flatMap(node =>
    node === own ? [] : (node.addresses ?? []),
  );
  for (const { type, value } of altNames) {
    if (type !== 'dns' && type !== 'ip') {
      return 'it asks for more than host names and addresses';
    }
    const asks = `it asks for ${truncate(value, { length: 253 })}`;
    const isOwn =
      type === 'dns'
        ? [host.name, ...(host.aliases ?? [])].includes(value.toLowerCase())
        : isAmong(value, withoutRanges(host.addresses ?? own.addresses ?? []));
    if (!isOwn) return `${asks}, which is not the host's`;
    if (isAmong(value, host.reserved)) {
      return `${asks}, which is the cluster's own`;
    }
    if (type === 'ip' && isAmong(value, withoutRanges(others))) {
      return `${asks}, which another Node has too`;
    }
  }
  return undefined;
}

function withoutRanges(addresses: string[]): string[] {
  return addresses.filter(address => !address.includes('/'));
}
