import type { Size } from '@slipway/plugin-cluster-common';
import { groupBy, partition } from 'lodash';
import type {
  FloatingIp,
  OpenStackClient,
  Port,
  Server,
} from '../../../../connectors/openstack';
import type { Made } from '../../../records';
import { type Instance, instancesOf, type Layout, sizeOf } from './layout';
import { instanceNameOf, isMadeFor, type Owner } from './tags';

/** An instance that has its server. */
export interface Machine extends Instance {
  id: string;
  /** Nova's, such as ACTIVE. */
  status: string;
  /** On the cluster's subnet. */
  address?: string;
  floatingAddress?: string;
}

interface Match {
  found: Machine[];
  missing: Instance[];
  /** Made for the cluster, which no longer asks for them. */
  surplus: Server[];
}

/** The project's servers, ports and floating IPs at one moment. */
export class Holdings {
  readonly servers: Server[];
  readonly ports: Port[];
  readonly floatingIps: FloatingIp[];
  readonly #portsByDevice: Record<string, Port[] | undefined>;

  static async read({ nova, neutron }: OpenStackClient): Promise<Holdings> {
    return new Holdings(
      ...(await Promise.all([
        nova.servers(),
        neutron.ports(),
        neutron.floatingIps(),
      ])),
    );
  }

  constructor(servers: Server[], ports: Port[], floatingIps: FloatingIp[]) {
    this.servers = servers;
    this.ports = ports;
    this.floatingIps = floatingIps;
    this.#portsByDevice = groupBy(ports, 'device_id');
  }

  portOf(serverId: string, subnetId: string): Port | undefined {
    return this.#portsByDevice[serverId]?.find(port =>
      addressOn(subnetId, port),
    );
  }

  floatingIpOf(port: Port | undefined): FloatingIp | undefined {
    return this.floatingIps.find(({ port_id }) => port_id === port?.id);
  }

  /** Pools go by the tag and existing servers by their pinned id, never by a name alone. */
  match(owner: Owner | undefined, layout: Layout): Match {
    const { subnet, servers = [] } = layout.machines;
    const pinned = new Map(servers.map(({ id, name }) => [id, name]));
    const [named, others] = partition(this.servers, ({ id }) => pinned.has(id));
    const made = others.filter(server => owner && isMadeFor(owner, server));
    const existingByName = new Map(
      named.map(each => [pinned.get(each.id), each]),
    );
    const madeByName = new Map(made.map(each => [instanceNameOf(each), each]));

    const found: Machine[] = [];
    const missing: Instance[] = [];
    for (const instance of instancesOf(layout)) {
      const server = instance.pool
        ? madeByName.get(instance.name)
        : existingByName.get(instance.name);
      if (server) {
        const port = this.portOf(server.id, subnet);
        found.push({
          ...instance,
          id: server.id,
          status: server.status,
          address: port && addressOn(subnet, port),
          floatingAddress: this.floatingIpOf(port)?.floating_ip_address,
        });
      } else {
        missing.push(instance);
      }
    }
    const kept = new Set(found.map(({ id }) => id));
    return { found, missing, surplus: made.filter(({ id }) => !kept.has(id)) };
  }
}

export function addressOn(subnetId: string, port: Port): string | undefined {
  return port.fixed_ips.find(ip => ip.subnet_id === subnetId)?.ip_address;
}

/** Reads the project once, for all of its clusters. */
export async function surveyMachines(
  cloud: OpenStackClient,
): Promise<
  (clusterId: string, layout: Layout, made?: Made[]) => Match & { size: Size }
> {
  const [holdings, flavors] = await Promise.all([
    Holdings.read(cloud),
    cloud.nova.flavors(),
  ]);
  return (id, layout, made = []) => ({
    ...holdings.match({ id, made }, layout),
    size: sizeOf(layout.machines, flavors),
  });
}
