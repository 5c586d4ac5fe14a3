import { isEqual, mapValues } from 'lodash';
import { z } from 'zod';
import { Refusal } from '../http';
import { labels, text, uuid, type Behaviour } from './behaviour';
import type { Networking, Rows } from './Networking';

const port = z.int().min(0).max(65_535).nullable().default(null);
const ruleSchema = z.strictObject({
  description: text.default(''),
  security_group_id: uuid,
  direction: z.enum(['ingress', 'egress']),
  ethertype: z.enum(['IPv4', 'IPv6']).default('IPv4'),
  protocol: z
    .union([z.string().toLowerCase(), z.int().transform(String)])
    .nullable()
    .default(null),
  port_range_min: port,
  port_range_max: port,
  remote_ip_prefix: z.union([z.cidrv4(), z.cidrv6()]).nullable().default(null),
  remote_group_id: uuid.nullable().default(null),
});

function addRules(
  db: Networking,
  group: Rows['security_group'],
  rule: object,
): void {
  for (const ethertype of ['IPv4', 'IPv6'])
    db.add(
      'security_group_rule',
      group.project_id,
      ruleSchema.parse({ security_group_id: group.id, ethertype, ...rule }),
    );
}

function addGroup(
  db: Networking,
  projectId: string,
  fields: { name: string; description: string },
): Rows['security_group'] {
  const group = db.add('security_group', projectId, fields);
  addRules(db, group, { direction: 'egress' });
  return group;
}

/** Made when a project first needs it. */
export function defaultGroup(
  db: Networking,
  projectId: string,
): Rows['security_group'] {
  const found = db
    .all('security_group')
    .find(group => group.project_id === projectId && group.name === 'default');
  if (found) return found;
  const group = addGroup(db, projectId, {
    name: 'default',
    description: 'Default security group',
  });
  addRules(db, group, { direction: 'ingress', remote_group_id: group.id });
  return group;
}

export const securityGroups: Behaviour<'security_group'> = {
  kind: 'security_group',
  filters: 'name',
  create(db, body, caller) {
    const fields = z.strictObject(labels).parse(body);
    if (fields.name.toLowerCase() === 'default')
      throw new Refusal(
        409,
        'Default security group already exists.',
        'SecurityGroupDefaultAlreadyExists',
      );
    return addGroup(db, caller.projectId, fields);
  },
  beforeDelete(db, { id }) {
    if (db.all('port').some(user => user.security_groups.includes(id)))
      throw new Refusal(
        409,
        `Security Group ${id} in use.`,
        'SecurityGroupInUse',
      );
    for (const rule of db.all('security_group_rule'))
      if ([rule.security_group_id, rule.remote_group_id].includes(id))
        db.remove('security_group_rule', rule.id);
  },
  derived: (db, { id }) => ({
    stateful: true,
    security_group_rules: db
      .all('security_group_rule')
      .filter(rule => rule.security_group_id === id),
  }),
};

/** A range of every address is the same as none. */
function effectOf(rule: object): object {
  const { description, ...effect } = ruleSchema.strip().parse(rule);
  return mapValues(effect, value =>
    String(value).endsWith('/0') ? null : value,
  );
}

function checkRule(rule: z.infer<typeof ruleSchema>): void {
  const { protocol, port_range_min: min, port_range_max: max } = rule;
  if (rule.remote_group_id && rule.remote_ip_prefix)
    throw new Refusal(
      400,
      'Only one of remote_ip_prefix or remote_group_id or remote_address_group_id may be provided.',
      'SecurityGroupMultipleRemoteEntites',
    );
  if (rule.remote_ip_prefix?.includes(rule.ethertype === 'IPv4' ? ':' : '.'))
    throw new Refusal(
      400,
      `Conflicting value ethertype ${rule.ethertype} for CIDR ${rule.remote_ip_prefix}`,
      'SecurityGroupRuleParameterConflict',
    );
  if (min === null && max === null) return;
  if (!protocol)
    throw new Refusal(
      400,
      'Must also specify protocol if port range is given.',
      'SecurityGroupProtocolRequiredWithPorts',
    );
  if (['tcp', 'udp'].includes(protocol) && (!min || !max || min > max))
    throw new Refusal(
      400,
      'For TCP/UDP protocols, port_range_min must be <= port_range_max',
      'SecurityGroupInvalidPortRange',
    );
}

export const securityGroupRules: Behaviour<'security_group_rule'> = {
  kind: 'security_group_rule',
  filters: Object.keys(ruleSchema.shape).join(' '),
  create(db, body, caller) {
    const rule = ruleSchema.parse(body);
    checkRule(rule);
    for (const id of [rule.security_group_id, rule.remote_group_id])
      if (id) db.get('security_group', id, caller);
    const twin = db
      .all('security_group_rule')
      .find(other => isEqual(effectOf(other), effectOf(rule)));
    if (twin)
      throw new Refusal(
        409,
        `Security group rule already exists. Rule id is ${twin.id}.`,
        'SecurityGroupRuleExists',
      );
    return db.add('security_group_rule', caller.projectId, rule);
  },
  beforeDelete: () => undefined,
  derived: () => ({}),
};
