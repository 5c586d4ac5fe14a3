import type { JsonValue } from '@backstage/types';

/** One Hiera key that has an input. */
export type Setting = {
  key: string;
  label: string;
  hint: string;
  /** The module's own. Absent where it depends on the host. */
  default?: JsonValue;
  /** The hosts are built with it, and Puppet does not move them to another value. */
  isFixed?: boolean;
} & (
  | { kind: 'text' }
  /** One address range, or two for dual stack. */
  | { kind: 'networks' }
  | { kind: 'choice'; choices: { value: string | boolean; label: string }[] }
);

export interface SettingGroup {
  title: string;
  settings: Setting[];
}

function oneOf(
  ...values: [string | boolean, string][]
): Pick<Extract<Setting, { kind: 'choice' }>, 'kind' | 'choices'> {
  return {
    kind: 'choice',
    choices: values.map(([value, label]) => ({ value, label })),
  };
}

const onOrOff = oneOf([true, 'On'], [false, 'Off']);

const networks: SettingGroup = {
  title: 'Networks',
  settings: [
    {
      key: 'k8s::cluster_cidr',
      isFixed: true,
      label: 'Pod network',
      hint: 'Each host takes a /24 of an IPv4 range.',
      default: '10.0.0.0/16',
      kind: 'networks',
    },
    {
      key: 'k8s::service_cluster_cidr',
      isFixed: true,
      label: 'Service network',
      hint: 'The API and DNS get its first two addresses.',
      default: '10.1.0.0/24',
      kind: 'networks',
    },
    {
      key: 'k8s::cluster_domain',
      isFixed: true,
      label: 'Cluster domain',
      hint: "The end of each Service's DNS name.",
      default: 'cluster.local',
      kind: 'text',
    },
  ],
};

const software: SettingGroup = {
  title: 'Software and firewall',
  settings: [
    {
      key: 'k8s::container_manager',
      isFixed: true,
      label: 'Container manager',
      hint: 'Installed as a package on each host.',
      default: 'crio',
      ...oneOf(['containerd', 'containerd'], ['crio', 'CRI-O']),
    },
    {
      key: 'k8s::native_packaging',
      label: 'Packaging',
      hint: 'How the Kubernetes programs reach a host. With OS packages, the OS decides their version.',
      default: 'loose',
      ...oneOf(
        ['loose', 'Single binaries'],
        ['tarball', 'Tarballs'],
        ['package', 'OS packages'],
      ),
    },
    {
      key: 'k8s::manage_repo',
      label: 'Package sources',
      hint: 'Whether the module adds sources for the container manager.',
      default: true,
      ...oneOf([false, "The host's own"], [true, 'Added by the module']),
    },
    {
      key: 'k8s::manage_firewall',
      label: 'Firewall rules',
      hint: 'For the API, etcd and the kubelet, and not for flannel or NodePorts.',
      default: false,
      ...onOrOff,
    },
    {
      key: 'k8s::firewall_type',
      label: 'Firewall',
      hint: 'By default firewalld where a host has it, else iptables.',
      ...oneOf(['firewalld', 'firewalld'], ['iptables', 'iptables']),
    },
  ],
};

const controlPlane: SettingGroup = {
  title: 'Control plane',
  settings: [
    {
      key: 'k8s::puppetdb_discovery',
      isFixed: true,
      label: 'etcd members',
      hint: "With discovery, the servers' first Puppet runs must not overlap.",
      default: false,
      ...oneOf(
        [false, 'A static list of the servers'],
        [true, 'PuppetDB discovery'],
      ),
    },
    {
      key: 'k8s::server::node_on_server',
      label: 'Workloads on servers',
      hint: 'Without them, the cluster needs at least one node. They cannot be turned off later.',
      default: true,
      ...onOrOff,
    },
  ],
};

const addOns: SettingGroup = {
  title: 'Add-ons',
  settings: [
    {
      key: 'k8s::server::resources::manage_coredns',
      label: 'CoreDNS',
      hint: "The cluster's DNS.",
      default: true,
      ...onOrOff,
    },
    {
      key: 'k8s::server::resources::manage_flannel',
      label: 'flannel',
      hint: 'Without it, nodes are not ready until you install a network plugin.',
      default: true,
      ...onOrOff,
    },
    {
      key: 'k8s::manage_kube_proxy',
      label: 'kube-proxy',
      hint: 'Turn it off only for a network plugin that takes its place.',
      default: true,
      ...onOrOff,
    },
  ],
};

export const settingGroups = [networks, software, controlPlane, addOns];

export const changeableGroups = settingGroups
  .map(group => ({
    ...group,
    settings: group.settings.filter(({ isFixed }) => !isFixed),
  }))
  .filter(({ settings }) => settings.length > 0);

/** A value as its input shows it. */
export function wordsFor(
  setting: Setting,
  value: JsonValue | undefined,
): string | undefined {
  if (value === undefined) return undefined;
  const choice =
    setting.kind === 'choice'
      ? setting.choices.find(each => each.value === value)
      : undefined;
  return choice?.label ?? [value].flat().join(', ');
}
