import { randomUUID } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { timestamp } from '../../kubernetes/objects';
import { Refusal, type Caller } from '../http';
import { Table } from '../../Table';

export interface Row {
  id: string;
  project_id: string;
  tenant_id: string;
  description: string;
  tags: string[];
  created_at: string;
}

export interface FixedIp {
  subnet_id: string;
  ip_address: string;
}

interface Own {
  network: { name: string; shared: boolean; 'router:external': boolean };
  subnet: {
    name: string;
    network_id: string;
    cidr: string;
    gateway_ip: string;
  };
  router: {
    name: string;
    external_gateway_info: { network_id: string } | null;
  };
  port: {
    name: string;
    network_id: string;
    mac_address: string;
    fixed_ips: FixedIp[];
    security_groups: string[];
    device_id: string;
    device_owner: string;
  };
  floatingip: {
    floating_network_id: string;
    floating_ip_address: string;
    port_id: string | null;
    router_id: string | null;
    fixed_ip_address: string | null;
  };
  security_group: { name: string };
  security_group_rule: {
    security_group_id: string;
    direction: string;
    ethertype: string;
    protocol: string | null;
    port_range_min: number | null;
    port_range_max: number | null;
    remote_ip_prefix: string | null;
    remote_group_id: string | null;
  };
}

export type Kind = keyof Own;
export type Rows = { [K in Kind]: Row & Own[K] };

/** Each kind's name in errors, and its message when one is missing. */
const missing: Record<Kind, [string, string]> = {
  network: ['Network', 'Network % could not be found.'],
  subnet: ['Subnet', 'Subnet % could not be found.'],
  router: ['Router', 'Router % could not be found'],
  port: ['Port', 'Port % could not be found.'],
  floatingip: ['FloatingIP', 'Floating IP % could not be found'],
  security_group: ['SecurityGroup', 'Security group % does not exist'],
  security_group_rule: [
    'SecurityGroupRule',
    'Security group rule % does not exist',
  ],
};

export const kinds = Object.keys(missing) as Kind[];

export function notFound(kind: Kind, id: string): Refusal {
  const [type, message] = missing[kind];
  return new Refusal(404, message.split('%').join(id), `${type}NotFound`);
}

export function addressIn(cidr: string, offset: number): string {
  const bytes = Buffer.from(
    ipaddr.IPv4.networkAddressFromCIDR(cidr).toByteArray(),
  );
  bytes.writeUInt32BE(bytes.readUInt32BE() + offset);
  return bytes.join('.');
}

function isVisible(row: Row, { projectId, isAdmin }: Caller): boolean {
  return (
    isAdmin ||
    row.project_id === projectId ||
    ('router:external' in row && row['router:external'] === true)
  );
}

/** Neutron's database: what there is, who may see it, and how much of it a project may have. */
export class Networking {
  private readonly tables: { [K in Kind]: Table<Rows[K]> };
  private readonly quotas: Table<{
    id: string;
    limits: Partial<Record<Kind, number>>;
  }>;

  constructor(dataDir?: string) {
    this.tables = Object.fromEntries(
      kinds.map(kind => [kind, new Table(dataDir, kind)]),
    ) as Networking['tables'];
    this.quotas = new Table(dataDir, 'network-quota');
  }

  all<K extends Kind>(kind: K, caller?: Caller): Rows[K][] {
    const rows = this.tables[kind].all();
    return caller ? rows.filter(row => isVisible(row, caller)) : rows;
  }

  get<K extends Kind>(kind: K, id: string, caller: Caller): Rows[K] {
    const row = this.tables[kind].get(id);
    if (!row || !isVisible(row, caller)) throw notFound(kind, id);
    return row;
  }

  add<K extends Kind>(
    kind: K,
    projectId: string,
    own: Own[K] & { description?: string },
  ): Rows[K] {
    const row: Row = {
      id: randomUUID(),
      project_id: projectId,
      tenant_id: projectId,
      description: '',
      tags: [],
      created_at: timestamp(),
    };
    return this.put(kind, { ...row, ...own } as Rows[K]);
  }

  put<K extends Kind>(kind: K, row: Rows[K]): Rows[K] {
    return this.tables[kind].put(row);
  }

  remove(kind: Kind, id: string): void {
    this.tables[kind].remove(id);
  }

  usage(kind: Kind, projectId: string): { limit: number; used: number } {
    return {
      limit: this.quotas.get(projectId)?.limits[kind] ?? 100,
      used: this.all(kind).filter(row => row.project_id === projectId).length,
    };
  }

  setLimits(projectId: string, limits: Partial<Record<Kind, number>>): void {
    this.quotas.put({
      id: projectId,
      limits: { ...this.quotas.get(projectId)?.limits, ...limits },
    });
  }

  /** The lowest address of the subnet that is free, after its gateway and those kept for services. */
  freeAddress({ cidr, network_id: networkId }: Rows['subnet']): string {
    const taken = new Set([
      ...this.all('port').flatMap(port =>
        port.fixed_ips.map(ip => ip.ip_address),
      ),
      ...this.all('floatingip').map(ip => ip.floating_ip_address),
    ]);
    const size = 2 ** (32 - ipaddr.IPv4.parseCIDR(cidr)[1]);
    for (let offset = 10; offset < size - 1; offset++) {
      const address = addressIn(cidr, offset);
      if (!taken.has(address)) return address;
    }
    throw new Refusal(
      409,
      `No more IP addresses available on network ${networkId}.`,
      'IpAddressGenerationFailure',
    );
  }
}
