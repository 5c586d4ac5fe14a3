import { groupBy } from 'lodash';
import { Refusal } from '../http';
import { ignoreMissing, type Session } from '../Session';
import type { BootRequest } from './bootRequest';

interface Port {
  id: string;
  network_id: string;
  device_id: string;
  mac_address: string;
  fixed_ips: { ip_address: string }[];
}

/** A server's `addresses`: lists by the name of the network. */
export type Addresses = Record<string, object[]>;

/** Nova's dealings with Neutron, real or not. */
export class Ports {
  private readonly session: Session;
  /** Their names by id. */
  private readonly networks = new Map<string, string>();

  /** `session` is of a member of the project. */
  constructor(session: Session) {
    this.session = session;
  }

  async check({ networks = [] }: BootRequest): Promise<void> {
    for (const { port: id, uuid } of networks) {
      if (id) {
        const found = await this.call<{ port: Port }>('GET', `ports/${id}`);
        if (!found) throw new Refusal(400, `Port id ${id} could not be found.`);
        if (found.port.device_id)
          throw new Refusal(409, `Port ${id} is still in use.`);
      } else if (!(await this.call('GET', `networks/${uuid}`))) {
        throw new Refusal(400, `Network ${uuid} could not be found.`);
      }
    }
  }

  /** Returns the ports that it had to make. Only those get the request's security groups. */
  async bind(
    serverId: string,
    zone: string,
    { networks = [], security_groups: named }: BootRequest,
  ): Promise<string[]> {
    const device = { device_id: serverId, device_owner: `compute:${zone}` };
    const made = [];
    for (const { port: id, uuid } of networks) {
      if (id) {
        await this.call('PUT', `ports/${id}`, { port: device });
      } else {
        const groups = named && (await this.groupIds(named));
        const answer = await this.call<{ port: Port }>('POST', 'ports', {
          port: { ...device, network_id: uuid, security_groups: groups },
        });
        if (answer) made.push(answer.port.id);
      }
    }
    return made;
  }

  /** Deletes the ports that Nova made, and leaves the others unbound. */
  async release(serverId: string, made: string[]): Promise<void> {
    const port = { device_id: '', device_owner: '' };
    for (const { id } of await this.list<Port>(
      'ports',
      `device_id=${serverId}`,
    )) {
      if (made.includes(id)) await this.call('DELETE', `ports/${id}`);
      else await this.call('PUT', `ports/${id}`, { port });
    }
  }

  /** Looks up those of one server, or else of all. */
  async addresses(only?: string): Promise<(serverId: string) => Addresses> {
    const [ports, floatingIps] = await Promise.all([
      this.list<Port>('ports', only && `device_id=${only}`),
      this.list<{ port_id: string; floating_ip_address: string }>(
        'floatingips',
      ),
    ]);
    if (ports.some(port => !this.networks.has(port.network_id)))
      for (const { id, name } of await this.list<{ id: string; name: string }>(
        'networks',
      ))
        this.networks.set(id, name);
    const portsOf = groupBy(ports, 'device_id');
    const floatingOf = groupBy(floatingIps, 'port_id');
    return serverId => {
      const addresses: Addresses = {};
      for (const port of portsOf[serverId] ?? []) {
        const entry = (addr: string, type: string): object => ({
          version: 4,
          addr,
          'OS-EXT-IPS:type': type,
          'OS-EXT-IPS-MAC:mac_addr': port.mac_address,
        });
        (addresses[this.networks.get(port.network_id) ?? ''] ??= []).push(
          ...port.fixed_ips.map(ip => entry(ip.ip_address, 'fixed')),
          ...(floatingOf[port.id] ?? []).map(ip =>
            entry(ip.floating_ip_address, 'floating'),
          ),
        );
      }
      return addresses;
    };
  }

  private async groupIds(named: { name: string }[]): Promise<string[]> {
    const groups = await this.session.list<{ id: string; name: string }>(
      'network',
      '/v2.0/security-groups',
      'security_groups',
    );
    return named.map(({ name }) => {
      const found = groups.filter(group =>
        [group.id, group.name].includes(name),
      );
      if (found.length === 1) return found[0].id;
      throw found.length
        ? new Refusal(
            409,
            `Multiple security groups found matching '${name}'. Use an ID to be more specific.`,
          )
        : new Refusal(400, `Security group ${name} not found.`);
    });
  }

  private call<Body>(
    method: string,
    path: string,
    body?: object,
  ): Promise<Body | undefined> {
    return this.session
      .call<Body>('network', method, `/v2.0/${path}`, body)
      .catch(ignoreMissing);
  }

  private list<Item>(collection: string, query: string = ''): Promise<Item[]> {
    return this.session.list(
      'network',
      `/v2.0/${collection}?${query}`,
      collection,
    );
  }
}
