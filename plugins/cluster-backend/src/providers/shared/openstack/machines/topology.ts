import { uniq } from 'lodash';
import type {
  Network,
  OpenStackClient,
  Router,
  Subnet,
} from '../../../../connectors/openstack';

/** The networks that the project can see, and what joins them. */
export interface Topology {
  networks: Network[];
  subnets: Subnet[];
  routers: (Router & { subnetIds: string[] })[];
}

export async function readTopology({
  neutron,
}: OpenStackClient): Promise<Topology> {
  const [networks, subnets, routers, interfaces] = await Promise.all([
    neutron.networks(),
    neutron.subnets(),
    neutron.routers(),
    neutron.routerInterfaces(),
  ]);
  return {
    networks,
    subnets,
    routers: routers.map(router => ({
      ...router,
      subnetIds: uniq(
        interfaces
          .filter(port => port.device_id === router.id)
          .flatMap(port => port.fixed_ips.map(ip => ip.subnet_id)),
      ),
    })),
  };
}
