import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import { unlessRefused } from './errors';
import { type Query, Service, type ServiceOptions } from './Service';

const textSchema = z
  .string()
  .nullish()
  .transform(text => text ?? '');

const resourceSchema = z.object({
  id: z.string(),
  name: textSchema,
  description: textSchema,
  project_id: textSchema,
});

const networkSchema = resourceSchema.extend({
  shared: z.boolean().default(false),
  'router:external': z.boolean().default(false),
});

const subnetSchema = resourceSchema.extend({
  network_id: z.string(),
  cidr: z.string(),
});

const routerSchema = resourceSchema.extend({
  external_gateway_info: z.object({ network_id: z.string() }).nullish(),
});

const portSchema = resourceSchema.extend({
  device_id: textSchema,
  fixed_ips: z.array(
    z.object({ subnet_id: z.string(), ip_address: z.string() }),
  ),
});

const floatingIpSchema = resourceSchema.extend({
  floating_ip_address: z.string(),
  port_id: textSchema,
});

const ruleSchema = z.object({
  direction: z.string(),
  ethertype: z.string(),
  protocol: z.string().nullish(),
  port_range_min: z.number().nullish(),
  port_range_max: z.number().nullish(),
  remote_ip_prefix: z.string().nullish(),
  remote_group_id: z.string().nullish(),
});

const securityGroupSchema = resourceSchema.extend({
  security_group_rules: z.array(
    ruleSchema.extend({ id: z.string(), description: textSchema }),
  ),
});

/** A limit of -1 is none. */
const usageSchema = z
  .object({
    limit: z.number(),
    used: z.number(),
    reserved: z.number().default(0),
  })
  .optional();

const quotaSchema = z.object({
  port: usageSchema,
  floatingip: usageSchema,
  security_group: usageSchema,
});

export type Network = z.infer<typeof networkSchema>;
export type Subnet = z.infer<typeof subnetSchema>;
export type Router = z.infer<typeof routerSchema>;
export type Port = z.infer<typeof portSchema>;
export type FloatingIp = z.infer<typeof floatingIpSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type SecurityGroup = z.infer<typeof securityGroupSchema>;

/** Of plain, distributed and highly available routers. */
const interfaceOwners = [
  'network:router_interface',
  'network:router_interface_distributed',
  'network:ha_router_replicated_interface',
];

export class Neutron {
  readonly #service: Service;

  constructor(options: ServiceOptions) {
    this.#service = new Service(
      { name: 'Neutron', type: 'network', version: 'v2.0' },
      options,
    );
  }

  /** The project's own, and those that are shared with it. So are subnets and routers. */
  networks(): Promise<Network[]> {
    return this.#list('networks', networkSchema);
  }

  subnets(): Promise<Subnet[]> {
    return this.#list('subnets', subnetSchema);
  }

  routers(): Promise<Router[]> {
    return this.#list('routers', routerSchema);
  }

  routerInterfaces(): Promise<Port[]> {
    return this.#list('ports', portSchema, { device_owner: interfaceOwners });
  }

  ports(): Promise<Port[]> {
    return this.#listOwn('ports', portSchema);
  }

  floatingIps(): Promise<FloatingIp[]> {
    return this.#listOwn('floatingips', floatingIpSchema);
  }

  securityGroups(): Promise<SecurityGroup[]> {
    return this.#listOwn('security-groups', securityGroupSchema);
  }

  /** Resolves to nothing where the cloud does not show it. */
  async quota(): Promise<z.infer<typeof quotaSchema> | undefined> {
    const path = ['quotas', await this.#service.projectId(), 'details.json'];
    return unlessRefused(
      this.#service.call({ method: 'GET', path }, 'quota', quotaSchema),
      403,
      404,
    );
  }

  createSecurityGroup(group: {
    name: string;
    description: string;
  }): Promise<SecurityGroup> {
    return this.#create('security_group', securityGroupSchema, group);
  }

  async createRule(
    rule: Rule & { security_group_id: string; description: string },
  ): Promise<void> {
    await this.#create('security_group_rule', ruleSchema, rule);
  }

  createPort(port: {
    name: string;
    description: string;
    network_id: string;
    fixed_ips: { subnet_id: string }[];
    security_groups: string[];
  }): Promise<Port> {
    return this.#create('port', portSchema, port);
  }

  createFloatingIp(floatingIp: {
    description: string;
    floating_network_id: string;
    port_id: string;
  }): Promise<FloatingIp> {
    return this.#create('floatingip', floatingIpSchema, floatingIp);
  }

  attachFloatingIp(id: string, portId: string): Promise<FloatingIp> {
    return this.#service.call(
      {
        method: 'PUT',
        path: ['floatingips', id],
        body: { floatingip: { port_id: portId } },
      },
      'floatingip',
      floatingIpSchema,
    );
  }

  delete(
    collection:
      'ports' | 'floatingips' | 'security-groups' | 'security-group-rules',
    id: string,
  ): Promise<void> {
    return this.#service.remove([collection, id]);
  }

  #list<Item>(
    collection: string,
    schema: z.ZodType<Item>,
    filter?: Query,
  ): Promise<Item[]> {
    const key = collection.replaceAll('-', '_');
    return this.#service.list([collection], key, schema, filter);
  }

  /** Without the filter, an administrator gets those of every project. */
  async #listOwn<Item>(
    collection: string,
    schema: z.ZodType<Item>,
  ): Promise<Item[]> {
    const project = await this.#service.projectId();
    return this.#list(collection, schema, { project_id: project });
  }

  #create<Item>(
    key: string,
    schema: z.ZodType<Item>,
    fields: JsonObject,
  ): Promise<Item> {
    const path = [`${key.replaceAll('_', '-')}s`];
    const body = { [key]: fields };
    return this.#service.call({ method: 'POST', path, body }, key, schema);
  }
}
