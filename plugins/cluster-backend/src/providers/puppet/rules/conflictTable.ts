import { isEqual } from 'lodash';
import { hasProxyOnHost, isDeployed, resources } from './addOns';
import { listeningPort } from './controlPlane';
import { nodeCount, serversOf, type View } from './View';

export interface Conflict {
  code: string;
  /** `unlessAdopted` is an error that the builders of an adopted cluster may have mended elsewhere. */
  severity: 'error' | 'unlessAdopted' | 'warning';
  /** The key to put right. */
  key: string;
  /** Asked for each host. */
  when(host: View): boolean;
  message: string;
}

const simpleCni = 'k8s::node::manage_simple_cni';
const simpleCidr = 'k8s::node::simple_cni::pod_cidr';
const advertised = 'k8s::server::apiserver::advertise_address';

function needed(key: string, consequence: string): Conflict {
  return {
    code: 'part-needed',
    severity: 'unlessAdopted',
    key,
    when: host => host.value(key) === false,
    message: `With ${key} off, ${consequence}. Leave it on.`,
  };
}

function replacesWhole(key: string, field: string): Conflict {
  return {
    code: 'replaces-whole',
    severity: 'warning',
    key,
    when: host => Object.hasOwn(host.mapping(key), field),
    message: `The module merges one level deep, so "${field}" replaces all that it would have put there. Give it in full.`,
  };
}

export const conflicts: Conflict[] = [
  {
    code: 'packaging-unsupported',
    severity: 'error',
    key: 'k8s::packaging',
    when: host => host.value('k8s::packaging') === 'container',
    message:
      "The module has not implemented containers for the control plane, so a server's catalog fails. Use native.",
  },
  {
    code: 'cni-method',
    severity: 'error',
    key: 'k8s::install::cni_plugins::method',
    when: host =>
      !['tarball', 'loose', 'package'].includes(
        host.text('k8s::install::cni_plugins::method'),
      ),
    message:
      'The CNI plugins cannot be installed this way, so the catalog fails. Set k8s::install::cni_plugins::method to tarball, loose or package.',
  },
  {
    code: 'version-not-pinned',
    severity: 'warning',
    key: 'k8s::native_packaging',
    when: host =>
      ['package', 'manual'].includes(host.text('k8s::native_packaging')),
    message:
      'The hosts run whatever version their packages or administrators install. k8s::version does not pin it, and Slipway cannot upgrade it.',
  },
  {
    code: 'container-manager-needed',
    severity: 'unlessAdopted',
    key: 'k8s::manage_container_manager',
    when: host =>
      host.moduleVersion === 2 &&
      host.hasKubelet &&
      !host.isOn('k8s::manage_container_manager'),
    message:
      'puppet-k8s 2.x orders the kubelet after the container runtime, so the catalog fails without it. Leave this on.',
  },
  {
    code: 'repository-retired',
    severity: 'warning',
    key: 'k8s::manage_repo',
    when: host => host.moduleVersion === 2 && host.isOn('k8s::manage_repo'),
    message:
      'puppet-k8s 2.x adds the retired Kubic repositories, and on Debian and Ubuntu needs puppetlabs-apt for it. Set k8s::manage_repo to false, and take containerd from the distribution.',
  },
  {
    code: 'api-port',
    severity: 'error',
    key: 'k8s::server::api_port',
    when: host => host.value('k8s::server::api_port') !== listeningPort(host),
    message:
      "k8s::server::api_port moves only the servers' own clients. It must equal the API server's secure_port argument, which is 6443 unless set.",
  },
  {
    code: 'firewall-closed',
    severity: 'warning',
    key: 'k8s::server::apiserver::manage_firewall',
    when: host =>
      host.isServer &&
      host.isOn('k8s::server::apiserver::manage_firewall') &&
      listeningPort(host) !== 6443,
    message:
      'The module opens port 6443, wherever the API server listens. Have the other port opened too.',
  },
  {
    code: 'firewall-closed',
    severity: 'warning',
    key: 'k8s::node::kubelet::manage_firewall',
    when: host =>
      host.isOn('k8s::node::kubelet::manage_firewall') &&
      isDeployed(host, 'flannel') &&
      host.spec.hosts.length > 1,
    message:
      'The module opens only TCP 6443, 2379, 2380 and 10250. Have UDP 8472 opened between the hosts for flannel, and any NodePorts.',
  },
  {
    code: 'no-node',
    severity: 'error',
    key: 'k8s::server::node_on_server',
    when: host => !host.hasKubelet && nodeCount(host) === 0,
    message:
      'The servers run no pods, and there is no other host. Add a node, or turn k8s::server::node_on_server on.',
  },
  needed(
    'k8s::server::manage_etcd',
    'the API server finds neither etcd nor the certificates for it',
  ),
  needed('k8s::server::etcd::manage_setup', 'nothing installs etcd'),
  needed('k8s::server::manage_components', 'no API server runs'),
  needed('k8s::server::manage_resources', 'no token lets a node join'),
  needed(`${resources}::manage_bootstrap`, 'no token lets a node join'),
  needed('k8s::node::manage_kubelet', 'no host becomes a Node'),
  {
    code: 'part-needed',
    severity: 'unlessAdopted',
    key: 'k8s::server::etcd::setup::proxy',
    when: host => host.value('k8s::server::etcd::setup::proxy') !== 'off',
    message: 'If every etcd is a proxy, none holds the data. Leave this off.',
  },
  {
    code: 'node-auth',
    severity: 'unlessAdopted',
    key: 'k8s::node::node_auth',
    when: host =>
      !host.isServer && host.value('k8s::node::node_auth') !== 'bootstrap',
    message:
      'Slipway gives a node the bootstrap token, and no certificate or other token. Use bootstrap.',
  },
  {
    code: 'proxy-credentials',
    severity: 'unlessAdopted',
    key: 'k8s::manage_kube_proxy',
    when: host => !host.isServer && hasProxyOnHost(host),
    message:
      'A kube-proxy on the node needs a certificate or token of its own, which Slipway does not deliver, so nodes would have no proxy. Use in-cluster, and leave k8s::node::manage_proxy out.',
  },
  {
    code: 'proxy-twice',
    severity: 'error',
    key: 'k8s::manage_kube_proxy',
    when: host =>
      host.isServer &&
      host.hasKubelet &&
      hasProxyOnHost(host) &&
      isDeployed(host, 'kube_proxy'),
    message:
      'Servers would run kube-proxy both as a service and as a pod. Choose with k8s::manage_kube_proxy alone.',
  },
  {
    code: 'cni-twice',
    severity: 'error',
    key: simpleCni,
    when: host => host.isOn(simpleCni) && isDeployed(host, 'flannel'),
    message: `The bridge network and flannel cannot both be used. Turn this off, or ${resources}::manage_flannel.`,
  },
  {
    code: 'simple-cni',
    severity: 'error',
    key: simpleCidr,
    when: host => host.isOn(simpleCni) && Array.isArray(host.value(simpleCidr)),
    message:
      'The bridge network takes one range, written as text and not as a list.',
  },
  {
    code: 'simple-cni',
    severity: 'unlessAdopted',
    key: simpleCni,
    when: host =>
      host.isOn(simpleCni) &&
      host.hasKubelet &&
      !Object.hasOwn(host.own, simpleCidr) &&
      nodeCount(host) > 1,
    message: `The bridge network gives every node the same pod range. Use flannel, or give each host its own ${simpleCidr} and route between them.`,
  },
  {
    code: 'cni-missing',
    severity: 'warning',
    key: `${resources}::manage_flannel`,
    when: host => !host.isOn(simpleCni) && !isDeployed(host, 'flannel'),
    message:
      'With neither flannel nor the bridge network, nodes stay NotReady until a network plugin is installed, for example from the manifests.',
  },
  {
    code: 'network-policies',
    severity: 'warning',
    key: `${resources}::flannel::netpol`,
    when: host => host.isOn(`${resources}::flannel::netpol`),
    message:
      "puppet-k8s 3.0.0 starts the network policy agent from flannel's CNI image instead of its own.",
  },
  {
    code: 'corefile-variables',
    severity: 'error',
    key: `${resources}::coredns::template_variables`,
    when: host =>
      host.isSet(`${resources}::coredns::template_variables`) &&
      !host.isSet(`${resources}::coredns::template_path`) &&
      !host.isSet(`${resources}::coredns::corefile_content`) &&
      !isEqual(
        Object.keys(host.mapping(`${resources}::coredns::template_variables`)),
        ['cluster_domain'],
      ),
    message:
      "The module's Corefile template takes cluster_domain and nothing else, so the catalog fails. Give corefile_content instead.",
  },
  {
    code: 'address-shared',
    severity: 'error',
    key: advertised,
    when: host =>
      host.isServer &&
      host.isSet(advertised) &&
      !Object.hasOwn(host.own, advertised) &&
      serversOf(host.spec).length > 1,
    message:
      'Each server advertises an address of its own. Set this for each server, and not for the cluster.',
  },
  {
    code: 'discovery-order',
    severity: 'warning',
    key: 'k8s::puppetdb_discovery',
    when: host =>
      host.isOn('k8s::puppetdb_discovery') && serversOf(host.spec).length > 1,
    message:
      "A server that finds no other in PuppetDB starts an etcd cluster of its own, so the servers' first Puppet runs must not overlap. A static list has no such risk.",
  },
  replacesWhole('k8s::node::kubelet::config', 'authentication'),
  replacesWhole(`${resources}::coredns::deployment_config`, 'spec'),
  replacesWhole(`${resources}::flannel::daemonset_config`, 'spec'),
  replacesWhole(`${resources}::kube_proxy::daemonset_config`, 'spec'),
  replacesWhole(`${resources}::kube_proxy::extra_config`, 'clientConnection'),
  replacesWhole(
    'k8s::server::apiserver::arguments',
    'enable_admission_plugins',
  ),
  replacesWhole('k8s::server::controller_manager::arguments', 'controllers'),
];
