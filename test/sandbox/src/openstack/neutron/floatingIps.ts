import { z } from 'zod';
import { Refusal, type Caller } from '../http';
import { text, uuid, type Behaviour } from './behaviour';
import type { Networking, Rows } from './Networking';

type Association = Pick<
  Rows['floatingip'],
  'port_id' | 'router_id' | 'fixed_ip_address'
>;

export const unassociated: Association = {
  port_id: null,
  router_id: null,
  fixed_ip_address: null,
};

function associate(
  db: Networking,
  floatingIp: { id?: string; floating_network_id: string },
  portId: string | null | undefined,
  caller: Caller,
): Association {
  if (!portId) return unassociated;
  const external = floatingIp.floating_network_id;
  const [fixed] = db.get('port', portId, caller).fixed_ips;
  const onSubnet = db
    .all('port')
    .filter(port => port.fixed_ips[0]?.subnet_id === fixed.subnet_id);
  const router = db
    .all('router')
    .find(
      ({ id, external_gateway_info: gateway }) =>
        gateway?.network_id === external &&
        onSubnet.some(port => port.device_id === id),
    );
  if (!router)
    throw new Refusal(
      404,
      `External network ${external} is not reachable from subnet ${fixed.subnet_id}.  Therefore, cannot associate Port ${portId} with a Floating IP.`,
      'ExternalGatewayForFloatingIPNotFound',
    );
  if (
    db
      .all('floatingip')
      .some(other => other.port_id === portId && other.id !== floatingIp.id)
  )
    throw new Refusal(
      409,
      `Cannot associate floating IP with port ${portId} using fixed IP ${fixed.ip_address}, as that fixed IP already has a floating IP on external network ${external}.`,
      'FloatingIPPortAlreadyAssociated',
    );
  return {
    port_id: portId,
    router_id: router.id,
    fixed_ip_address: fixed.ip_address,
  };
}

export const floatingIps: Behaviour<'floatingip'> = {
  kind: 'floatingip',
  filters:
    'floating_network_id floating_ip_address fixed_ip_address port_id router_id status',
  create(db, body, caller) {
    const asked = z
      .strictObject({
        description: text.default(''),
        floating_network_id: uuid,
        port_id: uuid.nullish(),
      })
      .parse(body);
    const network = db.get('network', asked.floating_network_id, caller);
    const subnet = db.all('subnet').find(s => s.network_id === network.id);
    if (!network['router:external'] || !subnet)
      throw new Refusal(
        400,
        `Bad floatingip request: Network ${network.id} is not a valid external network.`,
        'BadRequest',
      );
    return db.add('floatingip', caller.projectId, {
      ...asked,
      ...associate(db, asked, asked.port_id, caller),
      floating_ip_address: db.freeAddress(subnet),
    });
  },
  update(db, floatingIp, body, caller) {
    const changes = z
      .strictObject({ description: text, port_id: uuid.nullable() })
      .partial()
      .parse(body);
    const changed = { ...floatingIp, ...changes };
    return { ...changed, ...associate(db, changed, changed.port_id, caller) };
  },
  beforeDelete: () => undefined,
  derived: (_, { port_id: portId }) => ({ status: portId ? 'ACTIVE' : 'DOWN' }),
};
