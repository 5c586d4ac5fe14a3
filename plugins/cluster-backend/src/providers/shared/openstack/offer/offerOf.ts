import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import { sortBy } from 'lodash';
import type { OpenStackClient } from '../../../../connectors/openstack';
import type { TargetRecords } from '../../../records';
import { gibOf } from '../machines/layout';
import { usableImages } from '../machines/plan/pools';
import { holderAmong } from '../machines/tags';
import { readTopology } from '../machines/topology';

interface Named {
  id: string;
  name: string;
}

function named({ id, name }: Named): Named {
  return { id, name: name || id };
}

/** What the project has now, for the forms. */
export async function offerOf(
  cloud: OpenStackClient,
  records: TargetRecords,
): Promise<Omit<OpenStackOptions, 'versions' | 'folders'>> {
  const [project, topology, flavors, images, servers, clusters] =
    await Promise.all([
      cloud.project(),
      readTopology(cloud),
      cloud.nova.flavors(),
      cloud.glance.images(),
      cloud.nova.servers(),
      records.list(),
    ]);
  const holderOf = holderAmong(clusters);
  // Only its owner can put a server on an external network that is not shared.
  const joinable = new Map(
    topology.networks
      .filter(network => !network['router:external'] || network.shared)
      .map(network => [network.id, named(network)]),
  );
  return {
    project: project.name,
    region: project.region,
    subnets: sortBy(topology.subnets, 'name').flatMap(subnet => {
      const network = joinable.get(subnet.network_id);
      return network ? [{ ...named(subnet), cidr: subnet.cidr, network }] : [];
    }),
    externalNetworks: sortBy(topology.networks, 'name')
      .filter(network => network['router:external'])
      .map(named),
    routers: sortBy(topology.routers, 'name').map(router => ({
      ...named(router),
      externalNetworkId: router.external_gateway_info?.network_id,
      subnetIds: router.subnetIds,
    })),
    flavors: sortBy(flavors, 'vcpus', 'ram', 'name').map(flavor => ({
      ...named(flavor),
      cpus: flavor.vcpus,
      memoryGiB: gibOf(flavor.ram),
      diskGiB: flavor.disk,
    })),
    images: sortBy(usableImages(images), 'name').map(named),
    servers: sortBy(servers, 'name')
      .filter(server => !holderOf(server))
      .map(server => ({
        ...named(server),
        status: server.status,
        addresses: Object.values(server.addresses).flatMap(addresses =>
          addresses.map(({ addr }) => addr),
        ),
      })),
  };
}
