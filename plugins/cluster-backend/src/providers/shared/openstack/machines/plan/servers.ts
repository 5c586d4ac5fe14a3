import type { Finding } from '@slipway/plugin-cluster-common';
import type { ExistingServer } from '@slipway/plugin-cluster-common/internal';
import { compact } from 'lodash';
import type {
  Flavor,
  Server,
  Subnet,
} from '../../../../../connectors/openstack';
import type { ManagedCluster } from '../../../../records';
import { error } from '../../../findings';
import { listOf, suggest } from '../../../suggest';
import type { Holdings } from '../Holdings';
import { isMadeFor } from '../tags';
import { labelOf } from './network';

interface Surroundings {
  holdings: Holdings;
  flavors: Flavor[];
  subnet?: Subnet;
  own?: ManagedCluster;
  holderOf: (server: Server) => ManagedCluster | undefined;
}

/** Checks a server that is named, and pins its id and flavor. */
export function resolveServer(
  given: ExistingServer,
  path: string,
  { holdings, flavors, subnet, own, holderOf }: Surroundings,
): { pinned: ExistingServer; findings: Finding[] } {
  const refuse = (code: string, message: string): Finding =>
    error(code, `${path}.name`, message);
  const named = holdings.servers.filter(({ name }) => name === given.name);
  const fault = identityFault(given, named, holdings.servers);
  if (fault) return { pinned: given, findings: [refuse(...fault)] };

  const [server] = named;
  const holder = holderOf(server);
  const flavor = flavors.find(({ id }) => id === server.flavor.id)?.name;
  const addresses = Object.values(server.addresses).flatMap(each =>
    each.map(({ addr }) => addr),
  );
  const pinnedFlavor = flavor ?? server.flavor.id;
  return {
    pinned: {
      name: given.name,
      roles: given.roles,
      id: server.id,
      ...(pinnedFlavor && { flavor: pinnedFlavor }),
    },
    findings: compact([
      holder &&
        (holder.id !== own?.id || isMadeFor(holder, server)) &&
        refuse(
          'server-taken',
          `The server ${server.name} belongs to the cluster ${holder.name} already.`,
        ),
      server.status !== 'ACTIVE' &&
        refuse(
          'server-not-active',
          `The server ${server.name} is ${server.status}, not ACTIVE.`,
        ),
      subnet &&
        !holdings.portOf(server.id, subnet.id) &&
        refuse(
          'server-not-on-subnet',
          `The server ${server.name} has no address on the subnet ${labelOf(subnet)}. It has: ${listOf(addresses) || 'none'}.`,
        ),
    ]),
  };
}

function identityFault(
  { name, id }: ExistingServer,
  named: Server[],
  all: Server[],
): [code: string, message: string] | undefined {
  if (named.length > 1) {
    return [
      'server-ambiguous',
      `${named.length} servers are called ${name} (${listOf(named.map(each => each.id))}), and the cloud provider finds a node by its name. Rename all but one.`,
    ];
  }
  if (named.length === 1) {
    return id && id !== named[0].id
      ? [
          'server-replaced',
          `The server that is called ${name} is now ${named[0].id}, not ${id}. Take it out of the list, then add it again.`,
        ]
      : undefined;
  }
  const renamed = all.find(
    each =>
      [id, name].includes(each.id) ||
      Object.values(each.addresses).some(addresses =>
        addresses.some(({ addr }) => addr === name),
      ),
  );
  return [
    'server-unknown',
    `The project has no server called ${name}. ${
      renamed
        ? `That server's name is ${renamed.name}.`
        : suggest(
            name,
            all.map(each => each.name),
          )
    }`,
  ];
}
