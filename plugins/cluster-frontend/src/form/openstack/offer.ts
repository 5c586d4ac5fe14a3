import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import countBy from 'lodash/countBy';
import uniqBy from 'lodash/uniqBy';
import type { Choice } from '../inputs/choices';

type Offer = OpenStackOptions;

/** The router that joins a subnet to an external network, with that network. */
export function gatewayOf(
  { routers, externalNetworks }: Offer,
  subnetId: string | undefined,
): { router: string; network: Offer['externalNetworks'][number] } | undefined {
  return routers
    .filter(({ subnetIds }) => subnetIds.some(id => id === subnetId))
    .flatMap(({ name, externalNetworkId }) =>
      externalNetworks
        .filter(({ id }) => id === externalNetworkId)
        .map(network => ({ router: name, network })),
    )
    .at(0);
}

export function subnetChoices(offer: Offer): Choice[] {
  return offer.subnets.map(({ id, name, cidr, network }) => {
    const gateway = gatewayOf(offer, id);
    const route = gateway
      ? `routed to ${gateway.network.name} by ${gateway.router}`
      : 'no known route to an external network';
    return {
      id,
      label: `${name} · ${cidr}`,
      description: `On ${network.name}, ${route}`,
    };
  });
}

export function idChoices(items: { id: string; name: string }[]): Choice[] {
  return uniqBy(items, 'id').map(({ id, name }) => ({
    id,
    label: name,
    description: id,
  }));
}

/** A spec holds the name, or the id where names repeat. */
function byName<Item extends { id: string; name: string }>(
  items: Item[],
  labelOf: (item: Item) => string,
): Choice[] {
  const counts = countBy(items, 'name');
  return items.map(item =>
    counts[item.name] > 1
      ? { id: item.id, label: labelOf(item), description: item.id }
      : { id: item.name, label: labelOf(item) },
  );
}

export function flavorChoices({ flavors }: Offer): Choice[] {
  return byName(
    flavors,
    ({ name, cpus, memoryGiB, diskGiB }) =>
      `${name} · ${cpus} vCPU, ${memoryGiB} GiB${diskGiB ? '' : ', no disk'}`,
  );
}

export function imageChoices({ images }: Offer): Choice[] {
  return byName(images, ({ name }) => name);
}

export function serverChoices({ servers }: Offer): Choice[] {
  return uniqBy(servers, 'name').map(({ name, status, addresses }) => ({
    id: name,
    label: name,
    description: [status, ...addresses].join(' · '),
  }));
}
