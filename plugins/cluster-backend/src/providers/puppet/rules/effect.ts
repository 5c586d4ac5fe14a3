import type { Finding } from '@slipway/plugin-cluster-common';
import { warning } from '../../shared/findings';
import { lineageOf, parametersOf } from '../parameters';
import { type AddOn, hasProxyOnHost, isManaged, resources } from './addOns';
import type { View } from './View';

/** Keys that a host reads only on a condition. */
interface Gate {
  keys: RegExp;
  isOpen(host: View): boolean;
  /** Completes "It is read only ...". */
  condition: string;
}

function ifAny(keys: RegExp, ...switches: string[]): Gate {
  return {
    keys,
    isOpen: host => switches.some(key => host.isOn(key)),
    condition: `with ${switches.join(' or ')} on`,
  };
}

function ifEquals(keys: RegExp, key: string, ...values: string[]): Gate {
  return {
    keys,
    isOpen: host => values.includes(host.text(key)),
    condition: `where ${key} is ${values.join(' or ')}`,
  };
}

function ifManaged(addOn: AddOn): Gate {
  return {
    keys: new RegExp(`^${resources}::${addOn}`),
    isOpen: host => isManaged(host, addOn),
    condition: `while the servers manage ${addOn}`,
  };
}

const packaging = 'k8s::native_packaging';
const etcdInstall = 'k8s::server::etcd::setup::install';

const gates: Gate[] = [
  ifManaged('coredns'),
  ifManaged('flannel'),
  ifManaged('kube_proxy'),
  {
    keys: /^k8s::node::/,
    isOpen: host => host.hasKubelet,
    condition: 'on hosts that are Nodes',
  },
  {
    keys: /^k8s::node::(kube_proxy::|proxy_auth$)/,
    isOpen: hasProxyOnHost,
    condition: 'where k8s::manage_kube_proxy is on-node',
  },
  {
    keys: /::coredns::template_/,
    isOpen: host => !host.isSet(`${resources}::coredns::corefile_content`),
    condition: 'without corefile_content',
  },
  ifAny(/^k8s::node::simple_cni::/, 'k8s::node::manage_simple_cni'),
  ifAny(/^k8s::repo::/, 'k8s::manage_repo'),
  ifAny(
    /^k8s::install::container_runtime::|::(crio_package|containerd_package|runc_version)$/,
    'k8s::manage_container_manager',
  ),
  ifAny(
    /^k8s::(install::crictl::|crictl_package$)/,
    'k8s::node::manage_crictl',
    'k8s::server::manage_crictl',
  ),
  {
    keys: /^k8s::install::crictl::(version|download_url_template)$/,
    isOpen: host => !host.isOn('k8s::install::crictl::manage_repo'),
    condition: 'with k8s::manage_repo off',
  },
  ifAny(/^k8s::(server::etcd::|etcd_version$)/, 'k8s::server::manage_etcd'),
  ifAny(
    /::firewall_type$/,
    'k8s::server::manage_firewall',
    'k8s::server::apiserver::manage_firewall',
    'k8s::node::kubelet::manage_firewall',
  ),
  ifEquals(/::(crio_package|runc_version)$/, 'k8s::container_manager', 'crio'),
  ifEquals(/::containerd_package$/, 'k8s::container_manager', 'containerd'),
  ifEquals(/^k8s::native_url_template$/, packaging, 'loose', 'hyperkube'),
  ifEquals(/^k8s::tarball_url_template$/, packaging, 'tarball'),
  ifEquals(/^k8s::package_template$/, packaging, 'package'),
  ifEquals(/^k8s::hyperkube_name$/, packaging, 'hyperkube'),
  ifEquals(
    /::cni_plugins::(version|download_url_template)$/,
    'k8s::install::cni_plugins::method',
    'tarball',
    'loose',
  ),
  ifEquals(
    /::(etcd_version|etcd::(setup::)?version|archive_template)$/,
    etcdInstall,
    'archive',
  ),
  ifEquals(/::etcd::setup::package$/, etcdInstall, 'package'),
];

/** Why none of the hosts would read the key as it is set at this level. Nothing, if one would. */
export function whyUnread(
  key: string,
  level: View,
  hosts: View[],
): string | undefined {
  const roles = parametersOf(level.moduleVersion).get(key)?.roles ?? [];
  const ofRole = (level.host ? [level] : hosts).filter(
    ({ host }) => host && roles.includes(host.role),
  );
  if (ofRole.length === 0) return `Only a ${roles.join(' or ')} reads it.`;

  const readers = ofRole.filter(
    host => host === level || !Object.hasOwn(host.own, key),
  );
  if (readers.length === 0) return 'Every host that reads it has its own.';
  const closed = gates.find(
    ({ keys, isOpen }) => keys.test(key) && !readers.some(isOpen),
  );
  return closed && `It is read only ${closed.condition}.`;
}

function checkKey(key: string, level: View, hosts: View[]): Finding[] {
  const path = level.ownPath(key);
  const reason = whyUnread(key, level, hosts);
  if (reason) {
    return [warning('no-effect', path, `${key} has no effect. ${reason}`)];
  }
  const [, ...followed] = lineageOf(key, level.moduleVersion);
  // Other keys still count elsewhere, so a class may well depart from them.
  const overridden = followed.find(
    each =>
      Object.hasOwn(level.own, each) &&
      (each.startsWith(resources) || each === 'k8s::etcd_version'),
  );
  const message = `${key} takes the place of ${overridden}, so changing that key does nothing.`;
  return overridden ? [warning('key-shadows', path, message)] : [];
}

export function checkEffect(cluster: View, hosts: View[]): Finding[] {
  if (hosts.length === 0) return [];
  return [cluster, ...hosts].flatMap(level =>
    Object.keys(level.own)
      .filter(key => parametersOf(level.moduleVersion).has(key))
      .flatMap(key => checkKey(key, level, hosts)),
  );
}
