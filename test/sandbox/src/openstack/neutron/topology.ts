import { z } from 'zod';
import { Refusal, type Caller } from '../http';
import { labels, uuid, type Behaviour } from './behaviour';
import { addressIn, type Networking, type Rows } from './Networking';
import { macAddress } from './ports';

export const networks: Behaviour<'network'> = {
  kind: 'network',
  filters: 'name status shared router:external admin_state_up',
  create(db, body, caller) {
    const network = z
      .strictObject({
        ...labels,
        'router:external': z.boolean().default(false),
      })
      .parse(body);
    if (network['router:external'] && !caller.isAdmin)
      throw new Refusal(
        403,
        '(rule:create_network and rule:create_network:router:external) is disallowed by policy',
        'PolicyNotAuthorized',
      );
    return db.add('network', caller.projectId, { ...network, shared: false });
  },
  derived: (db, { id }) => ({
    status: 'ACTIVE',
    admin_state_up: true,
    port_security_enabled: true,
    subnets: db
      .all('subnet')
      .filter(subnet => subnet.network_id === id)
      .map(subnet => subnet.id),
  }),
};

export const subnets: Behaviour<'subnet'> = {
  kind: 'subnet',
  filters: 'name network_id cidr ip_version gateway_ip enable_dhcp',
  create(db, body, caller) {
    const subnet = z
      .strictObject({
        ...labels,
        network_id: uuid,
        cidr: z.cidrv4(),
        ip_version: z.literal(4),
        enable_dhcp: z.boolean().default(true),
      })
      .parse(body);
    db.get('network', subnet.network_id, caller);
    return db.add('subnet', caller.projectId, {
      ...subnet,
      gateway_ip: addressIn(subnet.cidr, 1),
    });
  },
  derived: () => ({ dns_nameservers: [], host_routes: [] }),
};

export const routers: Behaviour<'router'> = {
  kind: 'router',
  filters: 'name status admin_state_up',
  create(db, body, caller) {
    const router = z
      .strictObject({
        ...labels,
        external_gateway_info: z
          .strictObject({ network_id: uuid })
          .nullable()
          .default(null),
      })
      .parse(body);
    const gateway = router.external_gateway_info?.network_id;
    if (gateway && !db.get('network', gateway, caller)['router:external'])
      throw new Refusal(
        400,
        `Bad router request: Network ${gateway} is not an external network.`,
        'BadRequest',
      );
    return db.add('router', caller.projectId, router);
  },
  derived: () => ({ status: 'ACTIVE', admin_state_up: true, routes: [] }),
};

export function addRouterInterface(
  db: Networking,
  router: Rows['router'],
  body: unknown,
  caller: Caller,
): object {
  const { subnet_id: subnetId } = z.object({ subnet_id: uuid }).parse(body);
  const subnet = db.get('subnet', subnetId, caller);
  const port = db.add('port', caller.projectId, {
    name: '',
    network_id: subnet.network_id,
    mac_address: macAddress(),
    fixed_ips: [{ subnet_id: subnetId, ip_address: subnet.gateway_ip }],
    security_groups: [],
    device_id: router.id,
    device_owner: 'network:router_interface',
  });
  return { id: router.id, port_id: port.id, subnet_id: subnetId };
}
