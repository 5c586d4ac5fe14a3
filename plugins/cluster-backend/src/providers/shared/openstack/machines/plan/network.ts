import type { Finding } from '@slipway/plugin-cluster-common';
import { compact, uniqBy } from 'lodash';
import { error, warning } from '../../../findings';
import { listOf } from '../../../suggest';
import type { Topology } from '../topology';

export interface NamedId {
  path: string;
  id: string;
}

export interface NetworkIds {
  subnet?: NamedId;
  floatingNetwork?: NamedId;
  router?: NamedId;
}

interface Named {
  id: string;
  name: string;
  cidr?: string;
}

export function labelOf({ id, name, cidr }: Named): string {
  const details = compact([cidr, id]).join(', ');
  return name ? `${name} (${details})` : details;
}

/** An id that the options repeat from the machines is reported once, at the machines. */
export function checkNetwork(
  topology: Topology,
  projectId: string,
  own: NetworkIds,
  options: NetworkIds,
): Finding[] {
  const distinct = (key: keyof NetworkIds): NamedId[] =>
    uniqBy(compact([own[key], options[key]]), 'id');
  const balancers = {
    subnet: options.subnet ?? own.subnet,
    floatingNetwork: options.floatingNetwork,
  };
  return compact([
    ...distinct('subnet').map(each => checkSubnet(topology, each)),
    ...distinct('floatingNetwork').map(each => checkExternal(topology, each)),
    ...uniqBy(
      [own, balancers],
      ids => `${ids.subnet?.id} ${ids.floatingNetwork?.id}`,
    ).map(ids => checkRouted(topology, projectId, ids)),
    options.router && checkRouter(topology, options.router, own.subnet),
  ]);
}

function withId<Item extends Named>(
  items: Item[],
  given: NamedId | undefined,
): Item | undefined {
  return items.find(({ id }) => id === given?.id);
}

function unknown(noun: string, { id }: NamedId, valid: Named[]): string {
  const typed = id.trim().toLowerCase();
  const meant = valid.filter(
    each => each.id === typed || each.name.toLowerCase() === typed,
  );
  const choices = meant.length > 0 ? meant : valid;
  return `No ${noun} has the id "${id}". ${
    choices.length > 0
      ? `Use the id of: ${listOf(choices.map(labelOf))}.`
      : 'The project has none.'
  }`;
}

function checkSubnet(
  { networks, subnets }: Topology,
  given: NamedId,
): Finding | undefined {
  if (withId(subnets, given)) return undefined;
  const network = withId(networks, given);
  if (!network) {
    return error(
      'subnet-unknown',
      given.path,
      unknown('subnet', given, subnets),
    );
  }
  const own = subnets.filter(({ network_id }) => network_id === network.id);
  return error(
    'subnet-is-network',
    given.path,
    `This is the id of the network ${network.name || network.id}, not of a subnet. ${
      own.length > 0
        ? `Use one of its subnets: ${listOf(own.map(labelOf))}.`
        : 'That network has no subnet that the project can use.'
    }`,
  );
}

function checkExternal(
  { networks, subnets }: Topology,
  given: NamedId,
): Finding | undefined {
  const external = networks.filter(each => each['router:external']);
  if (withId(external, given)) return undefined;
  const advice =
    external.length > 0
      ? `Use an external network: ${listOf(external.map(labelOf))}.`
      : 'The project has no external network.';
  const network = withId(networks, given);
  if (network) {
    return error(
      'network-not-external',
      given.path,
      `The network ${labelOf(network)} is not external, so it has no floating IPs. ${advice}`,
    );
  }
  const subnet = withId(subnets, given);
  return subnet
    ? error(
        'network-is-subnet',
        given.path,
        `This is the id of the subnet ${subnet.name || subnet.cidr}, not of a network. ${advice}`,
      )
    : error(
        'network-unknown',
        given.path,
        unknown('external network', given, external),
      );
}

function checkRouted(
  { networks, subnets, routers }: Topology,
  projectId: string,
  ids: NetworkIds,
): Finding | undefined {
  const subnet = withId(subnets, ids.subnet);
  const network = withId(networks, ids.floatingNetwork);
  if (!subnet || !ids.floatingNetwork || !network?.['router:external']) {
    return undefined;
  }
  const gateways = routers
    .filter(({ subnetIds }) => subnetIds.includes(subnet.id))
    .map(router => router.external_gateway_info?.network_id);
  if (gateways.includes(network.id)) return undefined;

  const { path } = ids.floatingNetwork;
  if (gateways.length === 0 && subnet.project_id !== projectId) {
    return warning(
      'route-unchecked',
      path,
      `The subnet ${labelOf(subnet)} is another project's, whose routers Slipway cannot see. Make sure that one joins it to ${labelOf(network)}.`,
    );
  }
  const reachable = networks.filter(({ id }) => gateways.includes(id));
  return error(
    'network-not-routed',
    path,
    `No router joins the subnet ${labelOf(subnet)} to ${labelOf(network)}, so floating IPs cannot reach it. ${
      reachable.length > 0
        ? `It is routed to: ${listOf(reachable.map(labelOf))}.`
        : 'Add the subnet to a router whose gateway is on that network.'
    }`,
  );
}

function checkRouter(
  { routers, subnets }: Topology,
  given: NamedId,
  nodes: NamedId | undefined,
): Finding | undefined {
  const router = withId(routers, given);
  if (!router) {
    return error(
      'router-unknown',
      given.path,
      unknown('router', given, routers),
    );
  }
  const subnet = withId(subnets, nodes);
  return subnet && !router.subnetIds.includes(subnet.id)
    ? error(
        'router-not-on-subnet',
        given.path,
        `The router ${labelOf(router)} has no interface on the nodes' subnet ${labelOf(subnet)}, so it cannot route to pods.`,
      )
    : undefined;
}
