/** The provider built into Kubernetes up to 1.25, or the controller that replaces it. */
export type CloudProviderKind = 'in-tree' | 'external';

export type CloudOptionGroupId =
  'global' | 'load_balancer' | 'block_storage' | 'route' | 'metadata';

export interface CloudOption {
  /** The same in RKE's YAML and in `cloud.conf`. */
  key: string;
  /** A duration is text with a unit, such as `5s` or `1m30s`. */
  type: 'text' | 'boolean' | 'integer' | 'duration';
  help: string;
  choices?: readonly string[];
  range?: readonly [least: number, most: number];
  /** What the option holds the id of. */
  idOf?: 'subnet' | 'network' | 'external-network' | 'router';
  /** Set if the other provider does not have it. */
  only?: CloudProviderKind;
  /** Set if the target supplies it. No spec holds it, and no form asks for it. */
  fromTarget?: 'place' | 'account' | 'secret';
  /** Set for a switch that is on unless it is turned off. */
  defaultsOn?: true;
}

export interface CloudOptionGroup {
  /** Its key in RKE's YAML, and in specs. */
  id: CloudOptionGroupId;
  /** Its name in `cloud.conf`. */
  section: string;
  title: string;
  options: readonly CloudOption[];
}

function supplied(
  key: string,
  fromTarget: CloudOption['fromTarget'],
  help: string,
  only?: CloudProviderKind,
): CloudOption {
  return { key, type: 'text', help, fromTarget, only };
}

const global: CloudOption[] = [
  supplied('auth-url', 'place', "Keystone's URL, as the nodes reach it."),
  supplied('region', 'place', 'The region whose services are used.'),
  supplied('username', 'account', 'The user, by name. Needs a domain.'),
  supplied('user-id', 'account', 'The user, by id. Takes no domain.'),
  supplied('password', 'secret', "The user's password."),
  supplied('tenant-id', 'account', 'The project, by id.'),
  supplied('tenant-name', 'account', 'The project, by name. Needs a domain.'),
  supplied('trust-id', 'account', 'A trust, in place of a project.'),
  supplied('domain-id', 'account', 'The domain of user and project, by id.'),
  supplied(
    'domain-name',
    'account',
    'The domain of user and project, by name.',
  ),
  supplied(
    'user-domain-id',
    'account',
    "The user's domain, by id.",
    'external',
  ),
  supplied(
    'user-domain-name',
    'account',
    "The user's domain, by name.",
    'external',
  ),
  supplied(
    'tenant-domain-id',
    'account',
    "The project's domain, by id.",
    'external',
  ),
  supplied(
    'tenant-domain-name',
    'account',
    "The project's domain, by name.",
    'external',
  ),
  supplied(
    'trustee-id',
    'account',
    'The user to whom the trust is given.',
    'external',
  ),
  supplied('trustee-password', 'secret', "The trustee's password.", 'external'),
  supplied(
    'application-credential-id',
    'account',
    'An application credential, by id.',
    'external',
  ),
  supplied(
    'application-credential-name',
    'account',
    'An application credential, by name. Needs its user.',
    'external',
  ),
  supplied(
    'application-credential-secret',
    'secret',
    "The application credential's secret.",
    'external',
  ),
  {
    key: 'ca-file',
    type: 'text',
    help: "The path, on the nodes, of the certificates that sign the cloud's own. They replace the system's.",
  },
  {
    key: 'os-endpoint-type',
    type: 'text',
    only: 'external',
    choices: ['public', 'internal', 'admin'],
    help: "Which of the catalog's endpoints the nodes call. Public by default.",
  },
  {
    key: 'tls-insecure',
    type: 'boolean',
    only: 'external',
    help: "Do not check the cloud's certificates.",
  },
];

const loadBalancer: CloudOption[] = [
  {
    key: 'enabled',
    type: 'boolean',
    only: 'external',
    defaultsOn: true,
    help: 'Make load balancers for Services. On by default.',
  },
  {
    key: 'lb-version',
    type: 'text',
    choices: ['v2'],
    help: "The load balancer API's version.",
  },
  {
    key: 'use-octavia',
    type: 'boolean',
    only: 'in-tree',
    help: "Use Octavia in place of Neutron's old LBaaS API. The external controller always does.",
  },
  {
    key: 'subnet-id',
    type: 'text',
    idOf: 'subnet',
    help: "The subnet of the load balancers' addresses. By default, that of the machines.",
  },
  {
    key: 'floating-network-id',
    type: 'text',
    idOf: 'external-network',
    help: "The external network of the load balancers' floating IPs. By default, that of the machines.",
  },
  {
    key: 'floating-subnet-id',
    type: 'text',
    idOf: 'subnet',
    only: 'external',
    help: 'The subnet of that network from which floating IPs are taken.',
  },
  {
    key: 'network-id',
    type: 'text',
    idOf: 'network',
    only: 'external',
    help: "The network of the load balancers' addresses.",
  },
  {
    key: 'member-subnet-id',
    type: 'text',
    idOf: 'subnet',
    only: 'external',
    help: 'The subnet on which load balancers reach the nodes.',
  },
  {
    key: 'internal-lb',
    type: 'boolean',
    only: 'external',
    help: 'Give load balancers no floating IP.',
  },
  {
    key: 'lb-method',
    type: 'text',
    choices: [
      'ROUND_ROBIN',
      'LEAST_CONNECTIONS',
      'SOURCE_IP',
      'SOURCE_IP_PORT',
    ],
    help: 'How connections are shared out. ROUND_ROBIN by default; the ovn provider needs SOURCE_IP_PORT.',
  },
  {
    key: 'lb-provider',
    type: 'text',
    help: "The cloud's load balancer driver, such as amphora or ovn.",
  },
  {
    key: 'manage-security-groups',
    type: 'boolean',
    help: "Open the nodes' ports to the load balancers. Needed for loadBalancerSourceRanges.",
  },
  {
    key: 'create-monitor',
    type: 'boolean',
    help: 'Give each load balancer a health monitor. The built-in provider then needs the next three.',
  },
  {
    key: 'monitor-delay',
    type: 'duration',
    help: 'The time between two probes, such as 5s.',
  },
  {
    key: 'monitor-timeout',
    type: 'duration',
    help: 'How long a probe may take, such as 3s. Less than the delay.',
  },
  {
    key: 'monitor-max-retries',
    type: 'integer',
    range: [1, 10],
    help: "How many probes it takes to change a node's state.",
  },
];

const blockStorage: CloudOption[] = [
  {
    key: 'bs-version',
    type: 'text',
    only: 'in-tree',
    choices: ['auto', 'v1', 'v2', 'v3'],
    help: "Cinder's API version. Detected by default.",
  },
  {
    key: 'trust-device-path',
    type: 'boolean',
    only: 'in-tree',
    help: 'Trust the device name that Cinder reports, instead of finding the disk by its serial number.',
  },
  {
    key: 'ignore-volume-az',
    type: 'boolean',
    only: 'in-tree',
    help: "Turn on if Cinder's zones are named differently from Nova's.",
  },
];

const route: CloudOption[] = [
  {
    key: 'router-id',
    type: 'text',
    idOf: 'router',
    help: "The router that gets a route to each node's pods. Only for a network plugin without an overlay.",
  },
];

const metadata: CloudOption[] = [
  {
    key: 'search-order',
    type: 'text',
    choices: [
      'configDrive,metadataService',
      'metadataService,configDrive',
      'configDrive',
      'metadataService',
    ],
    help: 'Where a node looks for its own metadata. By default, the config drive and then the service.',
  },
  {
    key: 'request-timeout',
    type: 'duration',
    help: 'How long a call to OpenStack may take. 60s by default.',
  },
];

/** The options of OpenStack's cloud provider. Forms, checks, readers and writers all follow it. */
export const cloudOptionGroups: readonly CloudOptionGroup[] = [
  { id: 'global', section: 'Global', title: 'Global', options: global },
  {
    id: 'load_balancer',
    section: 'LoadBalancer',
    title: 'Load balancer',
    options: loadBalancer,
  },
  {
    id: 'block_storage',
    section: 'BlockStorage',
    title: 'Block storage',
    options: blockStorage,
  },
  { id: 'route', section: 'Route', title: 'Route', options: route },
  { id: 'metadata', section: 'Metadata', title: 'Metadata', options: metadata },
];

/** Values by group and key, as a spec holds them. */
export type CloudOptions = {
  [group in CloudOptionGroupId]?: Record<string, string | number | boolean>;
};

const lastInTreeMinor = 25;

/** Takes `v1.25.16-rancher2-3`, `v1.33.12+rke2r2` or `1.30`. */
export function kubernetesMinorOf(version: string): number | undefined {
  const minor = /^v?1\.(\d{1,3})(?!\d)/.exec(version)?.[1];
  return minor === undefined ? undefined : Number(minor);
}

/** The provider that an RKE cluster of this version gets. */
export function cloudProviderKindOf(version: string): CloudProviderKind {
  const minor = kubernetesMinorOf(version);
  return minor !== undefined && minor <= lastInTreeMinor
    ? 'in-tree'
    : 'external';
}
