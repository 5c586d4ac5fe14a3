import { parse } from 'yaml';
import { z } from 'zod';

/** The newest of each minor. No one release of RKE has all of these. */
export const versions = [
  'v1.24.17-rancher1-1',
  'v1.25.16-rancher2-3',
  'v1.26.15-rancher1-1',
  'v1.28.14-rancher1-1',
  'v1.29.9-rancher1-1',
  'v1.30.5-rancher1-1',
];

const text = z.coerce.string().default('');

/** Like RKE, it drops the keys that it does not know. */
const fileSchema = z.object({
  cluster_name: z.string().default('local'),
  kubernetes_version: z.string().default(versions.at(-1)!),
  ssh_key_path: z.string().default('~/.ssh/id_rsa'),
  addons: text,
  network: z.object({ plugin: z.string().default('canal') }).prefault({}),
  cloud_provider: z
    .object({
      name: text,
      customCloudProvider: z.string().optional(),
      openstackCloudProvider: z
        .record(z.string(), z.record(z.string(), z.unknown()))
        .optional(),
    })
    .prefault({}),
  nodes: z
    .array(
      z.object({
        address: text,
        internal_address: text,
        hostname_override: text,
        user: text,
        role: z.array(z.string()).default([]),
      }),
    )
    .default([]),
});

export type ClusterFile = z.infer<typeof fileSchema>;
export type Host = ClusterFile['nodes'][number];

const plugins = ['none', 'flannel', 'calico', 'canal', 'weave', 'aci'];
const roles = ['etcd', 'controlplane', 'worker'];
const subdomain = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/;

/** Throws in RKE's words for what RKE refuses. */
export function readClusterFile(content: string | undefined): ClusterFile {
  if (content === undefined) {
    throw new Error('Failed to resolve cluster file: no such file');
  }
  const parsed = fileSchema.safeParse(parse(content, { version: '1.1' }));
  if (!parsed.success) {
    throw new Error(
      `Failed to parse cluster file: cannot unmarshal ${parsed.error.issues[0].path.join('.')}`,
    );
  }
  const file = parsed.data;
  for (const host of file.nodes) {
    host.internal_address ||= host.address;
    host.hostname_override = (
      host.hostname_override || host.address
    ).toLowerCase();
  }
  const fault = faultOf(file);
  if (fault) throw new Error(`Failed to validate cluster: ${fault}`);
  return file;
}

function faultOf(file: ClusterFile): string | undefined {
  const { nodes, network, kubernetes_version: version } = file;
  if (!versions.includes(version)) {
    return `${version} is an unsupported Kubernetes version and system images are not populated`;
  }
  for (const key of ['address', 'hostname_override'] as const) {
    const values = nodes.map(host => host[key]);
    const twin = values.find((value, at) => values.indexOf(value) !== at);
    if (twin) return `Cluster can't have duplicate node: ${twin}`;
  }
  if (!plugins.includes(network.plugin)) {
    return `Network plugin [${network.plugin}] is not supported`;
  }
  return nodes.map(faultOfHost).find(Boolean);
}

function faultOfHost(host: Host, index: number): string | undefined {
  const which = `for host (${index + 1})`;
  if (!host.address) return `Address ${which} is not provided`;
  if (!host.user) return `User ${which} is not provided`;
  if (host.role.length === 0) return `Role ${which} is not provided`;
  if (!subdomain.test(host.hostname_override)) {
    return `Hostname_override [${host.hostname_override}] ${which} is not valid`;
  }
  const unknown = host.role.find(role => !roles.includes(role));
  return unknown && `Role [${unknown}] ${which} is not recognized`;
}
