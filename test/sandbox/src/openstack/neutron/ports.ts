import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { Refusal } from '../http';
import { labels, text, uuid, type Behaviour } from './behaviour';
import { unassociated } from './floatingIps';
import { defaultGroup } from './securityGroups';

export function macAddress(): string {
  return `fa:16:3e${randomBytes(3).toString('hex').replace(/../g, ':$&')}`;
}

const changeable = z
  .strictObject({
    name: text,
    description: text,
    device_id: text,
    device_owner: text,
    admin_state_up: z.boolean(),
    security_groups: z.array(uuid),
    allowed_address_pairs: z.array(z.object({ ip_address: z.string() })),
  })
  .partial();

const creatable = changeable.extend({
  ...labels,
  network_id: uuid,
  fixed_ips: z.array(z.strictObject({ subnet_id: uuid })).optional(),
  // Neutron takes them, but keeps them only when ports are made in bulk.
  tags: z.array(text).optional(),
});

export const ports: Behaviour<'port'> = {
  kind: 'port',
  filters:
    'name network_id device_id device_owner mac_address status fixed_ips security_groups',
  create(db, body, caller) {
    const { fixed_ips: asked, tags, ...port } = creatable.parse(body);
    const network = db.get('network', port.network_id, caller);
    const subnets = asked
      ? asked.map(({ subnet_id: id }) => db.get('subnet', id, caller))
      : db
          .all('subnet')
          .filter(subnet => subnet.network_id === network.id)
          .slice(0, 1);
    const stray = subnets.find(subnet => subnet.network_id !== network.id);
    if (stray)
      throw new Refusal(
        400,
        `Invalid input for operation: Failed to create port on network ${network.id}, because fixed_ips included invalid subnet ${stray.id}.`,
        'InvalidInput',
      );
    port.security_groups?.forEach(id => db.get('security_group', id, caller));
    return db.add('port', caller.projectId, {
      device_id: '',
      device_owner: '',
      security_groups: [defaultGroup(db, caller.projectId).id],
      ...port,
      mac_address: macAddress(),
      fixed_ips: subnets.map(subnet => ({
        subnet_id: subnet.id,
        ip_address: db.freeAddress(subnet),
      })),
    });
  },
  update(db, port, body, caller) {
    const changes = changeable.parse(body);
    changes.security_groups?.forEach(id =>
      db.get('security_group', id, caller),
    );
    return { ...port, ...changes };
  },
  // A port that a server uses can be deleted: the server loses its address.
  beforeDelete(db, { id, device_owner: owner }) {
    if (owner.startsWith('network:'))
      throw new Refusal(
        409,
        `Port ${id} cannot be deleted directly via the port API: has device owner ${owner}.`,
        'ServicePortInUse',
      );
    for (const floatingIp of db.all('floatingip'))
      if (floatingIp.port_id === id)
        db.put('floatingip', { ...floatingIp, ...unassociated });
  },
  derived: (_, port) => ({
    status: port.device_id ? 'ACTIVE' : 'DOWN',
    port_security_enabled: true,
  }),
};
