/**
 * Every class parameter of puppet-k8s 2.0.1, under its class, as
 * `name | type | default | traits`.
 *
 * A default is JSON, `$key` where it follows another key, or `-` where it is
 * undef or worked out on the host. A row without traits has those of the key
 * that it follows. Parameter.ts explains the traits, and formats.ts the formats
 * among them.
 */
export const release2 = `
k8s
  ensure                      | K8s::Ensure | "present" | computed
  packaging                   | Enum['container', 'native'] | "native" | review
  native_packaging            | K8s::Native_packaging | "loose" | review
  version                     | String[1] | "1.26.1" | version
  etcd_version                | String[1] | "3.5.1" | version review once
  container_registry          | String[1] | "registry.k8s.io" | registry review
  container_image_tag         | Optional[String[1]] | - | unread
  container_manager           | K8s::Container_runtimes | "crio" | host shared fixed
  container_runtime_service   | String[1] | - | unit review host
  crio_package                | Optional[String[1]] | - | package review host
  containerd_package          | Optional[String[1]] | - | package review host
  crictl_package              | Optional[String[1]] | - | package review host
  runc_version                | String[1] | "installed" | packageVersion review host
  manage_etcd                 | Boolean | true | fixed
  manage_firewall             | Boolean | false | host quiet
  manage_kernel_modules       | Boolean | true | host quiet
  manage_sysctl_settings      | Boolean | true | host quiet
  manage_image                | Boolean | false | unread
  manage_repo                 | Boolean | true | review host quiet
  manage_packages             | Boolean | true | host quiet
  manage_container_manager    | Boolean | true | host
  manage_kube_proxy           | K8s::Proxy_method | true
  puppetdb_discovery          | Boolean | false | shared fixed
  puppetdb_discovery_tag      | String[1] | "default" | computed
  purge_manifests             | Boolean | true | review host quiet
  native_url_template         | String[1] | "https://storage.googleapis.com/kubernetes-release/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}" | download review quiet
  tarball_url_template        | String[1] | "https://dl.k8s.io/v%{version}/kubernetes-%{component}-%{kernel}-%{arch}.tar.gz" | download review quiet
  package_template            | String[1] | "kubernetes-%{component}" | packageTemplate review
  hyperkube_name              | String[1] | "hyperkube" | word review
  sysconfig_path              | Optional[Stdlib::Unixpath] | - | path review host
  node_auth                   | K8s::Node_auth | "bootstrap"
  incluster_control_plane_url | Stdlib::HTTPUrl | "https://kubernetes.default.svc" | unread
  control_plane_url           | Stdlib::HTTPUrl | "https://kubernetes:6443" | apiUrl fixed
  service_cluster_cidr        | K8s::CIDR | "10.1.0.0/24" | shared fixed
  cluster_cidr                | K8s::CIDR | "10.0.0.0/16" | shared fixed
  api_service_address         | Stdlib::IP::Address::Nosubnet | - | shared fixed
  dns_service_address         | K8s::IP_addresses | - | shared fixed
  cluster_domain              | Stdlib::Fqdn | "cluster.local" | domain shared fixed
  etcd_cluster_name           | String[1] | "default" | computed
  role                        | Enum['node', 'server', 'none'] | "none" | computed
  firewall_type               | Optional[K8s::Firewall] | - | host quiet
  user                        | String[1] | "kube" | account review fixed
  group                       | String[1] | "kube" | account review fixed
  uid                         | Integer[0, 65535] | 888 | review fixed
  gid                         | Integer[0, 65535] | 888 | review fixed

k8s::install::cni_plugins
  ensure                | K8s::Ensure | $k8s::ensure
  version               | String[1] | "v1.2.0" | tag review once
  method                | String[1] | $k8s::native_packaging | word review
  download_url_template | String[1] | "https://github.com/containernetworking/plugins/releases/download/%{version}/cni-plugins-linux-%{arch}-%{version}.tgz" | download review once

k8s::install::container_runtime
  manage_repo        | Boolean | $k8s::manage_repo
  container_manager  | K8s::Container_runtimes | $k8s::container_manager
  crio_package       | Optional[String[1]] | $k8s::crio_package
  containerd_package | Optional[String[1]] | $k8s::containerd_package
  k8s_version        | String[1] | $k8s::version | version review host
  runc_version       | String[1] | $k8s::runc_version
  package_ensure     | String[1] | "installed" | packageVersion review host

k8s::install::crictl
  manage_repo           | Boolean | $k8s::manage_repo
  config                | Hash | {} | host quiet
  ensure                | K8s::Ensure | $k8s::ensure
  crictl_package        | Optional[String[1]] | $k8s::crictl_package
  version               | String[1] | "v1.26.0" | tag review once
  download_url_template | Stdlib::HTTPUrl | "https://github.com/kubernetes-sigs/cri-tools/releases/download/%{version}/crictl-%{version}-linux-%{arch}.tar.gz" | download review once

k8s::install::kubeadm
  ensure | K8s::Ensure | $k8s::ensure

k8s::install::kubectl
  ensure | K8s::Ensure | $k8s::ensure

k8s::node
  ensure                 | K8s::Ensure | $k8s::ensure
  control_plane_url      | Stdlib::HTTPUrl | $k8s::control_plane_url | apiUrl review worker fixed
  node_auth              | K8s::Node_auth | $k8s::node_auth | worker
  proxy_auth             | K8s::Proxy_auth | "incluster" | worker
  manage_kubelet         | Boolean | true
  manage_proxy           | Boolean | -
  manage_crictl          | Boolean | false | host quiet
  manage_firewall        | Boolean | $k8s::manage_firewall
  manage_kernel_modules  | Boolean | $k8s::manage_kernel_modules
  manage_sysctl_settings | Boolean | $k8s::manage_sysctl_settings
  manage_simple_cni      | Boolean | false
  puppetdb_discovery_tag | String[1] | $k8s::puppetdb_discovery_tag
  cert_path              | Stdlib::Unixpath | "/var/lib/kubelet/pki" | pki
  ca_cert                | Stdlib::Unixpath | - | pki
  node_cert              | Optional[Stdlib::Unixpath] | - | pki
  node_key               | Optional[Stdlib::Unixpath] | - | pki
  proxy_cert             | Optional[Stdlib::Unixpath] | - | pki
  proxy_key              | Optional[Stdlib::Unixpath] | - | pki
  node_token             | Optional[Sensitive[String]] | - | secret worker
  proxy_token            | Optional[Sensitive[String]] | - | secret worker
  firewall_type          | Optional[K8s::Firewall] | $k8s::firewall_type

k8s::node::kube_proxy
  ensure                 | K8s::Ensure | $k8s::node::ensure
  control_plane_url      | Stdlib::HTTPUrl | $k8s::node::control_plane_url | apiUrl review
  config                 | Hash[String, Data] | {} | review host
  arguments              | Hash[String, Data] | {} | flags review host
  puppetdb_discovery_tag | String | $k8s::node::puppetdb_discovery_tag
  cluster_cidr           | K8s::CIDR | $k8s::cluster_cidr
  auth                   | K8s::Proxy_auth | $k8s::node::proxy_auth | pki
  ca_cert                | Optional[Stdlib::Unixpath] | $k8s::node::ca_cert
  cert                   | Optional[Stdlib::Unixpath] | $k8s::node::proxy_cert
  key                    | Optional[Stdlib::Unixpath] | $k8s::node::proxy_key
  token                  | Optional[Sensitive[String]] | $k8s::node::proxy_token

k8s::node::kubectl
  ensure | K8s::Ensure | $k8s::ensure

k8s::node::kubelet
  ensure                 | K8s::Ensure | $k8s::node::ensure
  control_plane_url      | Stdlib::HTTPUrl | $k8s::node::control_plane_url | apiUrl review fixed
  config                 | Hash[String, Data] | {} | review host
  arguments              | Hash[String, Data] | {} | flags review host
  runtime                | String | $k8s::container_manager | word review host
  runtime_service        | String | $k8s::container_runtime_service
  puppetdb_discovery_tag | String[1] | $k8s::node::puppetdb_discovery_tag
  auth                   | K8s::Node_auth | $k8s::node::node_auth | pki
  rotate_server_tls      | Boolean | -
  manage_firewall        | Boolean | $k8s::node::manage_firewall
  manage_kernel_modules  | Boolean | $k8s::node::manage_kernel_modules
  manage_sysctl_settings | Boolean | $k8s::node::manage_sysctl_settings
  support_dualstack      | Boolean | - | host
  cert_path              | Stdlib::Unixpath | $k8s::node::cert_path
  kubeconfig             | Stdlib::Unixpath | "/srv/kubernetes/kubelet.kubeconf" | pki
  ca_cert                | Optional[Stdlib::Unixpath] | $k8s::node::ca_cert
  cert                   | Optional[Stdlib::Unixpath] | $k8s::node::node_cert
  key                    | Optional[Stdlib::Unixpath] | $k8s::node::node_key
  token                  | Optional[Sensitive[String]] | $k8s::node::node_token
  firewall_type          | Optional[K8s::Firewall] | $k8s::node::firewall_type

k8s::node::simple_cni
  pod_cidr | K8s::CIDR | $k8s::cluster_cidr | host

k8s::repo
  manage_container_manager | Boolean | $k8s::manage_container_manager
  container_manager        | K8s::Container_runtimes | $k8s::container_manager
  crio_version             | String[1] | - | minor review quiet

k8s::server
  ensure                   | K8s::Ensure | $k8s::ensure
  api_port                 | Integer[1] | 6443
  cluster_cidr             | K8s::CIDR | $k8s::cluster_cidr
  dns_service_address      | K8s::IP_addresses | $k8s::dns_service_address
  cluster_domain           | String | $k8s::cluster_domain
  direct_control_plane_url | String | - | unread
  control_plane_url        | String | $k8s::control_plane_url | apiUrl review
  cert_path                | Stdlib::Unixpath | "/etc/kubernetes/certs" | pki
  ca_key                   | Stdlib::Unixpath | - | pki
  ca_cert                  | Stdlib::Unixpath | - | pki
  aggregator_ca_key        | Stdlib::Unixpath | - | pki
  aggregator_ca_cert       | Stdlib::Unixpath | - | pki
  generate_ca              | Boolean | false | pki
  manage_etcd              | Boolean | $k8s::manage_etcd
  manage_firewall          | Boolean | $k8s::manage_firewall
  manage_certs             | Boolean | true | pki
  manage_signing           | Boolean | $k8s::puppetdb_discovery | quiet
  manage_components        | Boolean | true
  manage_resources         | Boolean | true
  node_on_server           | Boolean | true
  manage_kubeadm           | Boolean | false | host quiet
  manage_crictl            | Boolean | false | host quiet
  puppetdb_discovery_tag   | String[1] | $k8s::puppetdb_discovery_tag
  etcd_servers             | Optional[Array[Stdlib::HTTPUrl]] | - | computed
  firewall_type            | Optional[K8s::Firewall] | $k8s::firewall_type
  etcd_cluster_name        | String[1] | $k8s::etcd_cluster_name

k8s::server::apiserver
  ensure                 | K8s::Ensure | $k8s::server::ensure
  arguments              | Hash[String, Data] | {} | flags review
  service_cluster_cidr   | K8s::CIDR | $k8s::service_cluster_cidr
  etcd_servers           | Optional[Array[Stdlib::HTTPUrl]] | $k8s::server::etcd_servers
  discover_etcd_servers  | Boolean | $k8s::puppetdb_discovery
  manage_firewall        | Boolean | $k8s::server::manage_firewall
  puppetdb_discovery_tag | String | $k8s::server::puppetdb_discovery_tag
  cert_path              | Stdlib::Unixpath | $k8s::server::tls::cert_path
  ca_cert                | Stdlib::Unixpath | $k8s::server::tls::ca_cert
  aggregator_ca_cert     | Stdlib::Unixpath | $k8s::server::tls::aggregator_ca_cert
  serviceaccount_public  | Stdlib::Unixpath | - | pki
  serviceaccount_private | Stdlib::Unixpath | - | pki
  apiserver_cert         | Stdlib::Unixpath | - | pki
  apiserver_key          | Stdlib::Unixpath | - | pki
  front_proxy_cert       | Stdlib::Unixpath | - | pki
  front_proxy_key        | Stdlib::Unixpath | - | pki
  apiserver_client_cert  | Stdlib::Unixpath | - | pki
  apiserver_client_key   | Stdlib::Unixpath | - | pki
  etcd_ca                | Stdlib::Unixpath | - | pki
  etcd_cert              | Stdlib::Unixpath | - | pki
  etcd_key               | Stdlib::Unixpath | - | pki
  container_registry     | String[1] | $k8s::container_registry | unread
  container_image        | String[1] | "kube-apiserver" | unread
  container_image_tag    | Optional[String[1]] | $k8s::container_image_tag
  advertise_address      | Stdlib::IP::Address::Nosubnet | - | host
  firewall_type          | Optional[K8s::Firewall] | $k8s::server::firewall_type
  etcd_cluster_name      | String[1] | $k8s::server::etcd_cluster_name

k8s::server::controller_manager
  ensure               | K8s::Ensure | $k8s::server::ensure
  control_plane_url    | Stdlib::HTTPUrl | $k8s::control_plane_url | apiUrl review
  arguments            | Hash[String, Data] | {} | flags review
  service_cluster_cidr | K8s::CIDR | $k8s::service_cluster_cidr
  cluster_cidr         | K8s::CIDR | $k8s::cluster_cidr
  cert_path            | Stdlib::Unixpath | $k8s::server::tls::cert_path
  ca_cert              | Stdlib::Unixpath | $k8s::server::tls::ca_cert
  ca_key               | Stdlib::Unixpath | $k8s::server::tls::ca_key
  cert                 | Stdlib::Unixpath | - | pki
  key                  | Stdlib::Unixpath | - | pki
  container_registry   | String[1] | $k8s::container_registry | unread
  container_image      | String[1] | "kube-controller-manager" | unread
  container_image_tag  | Optional[String[1]] | $k8s::container_image_tag

k8s::server::etcd
  ensure                 | K8s::Ensure | "present" | passed
  version                | String[1] | $k8s::etcd_version
  manage_setup           | Boolean | true | fixed
  manage_firewall        | Boolean | false | passed
  manage_members         | Boolean | false | passed
  cluster_name           | String[1] | $k8s::server::etcd_cluster_name | computed
  puppetdb_discovery_tag | String[1] | $k8s::server::puppetdb_discovery_tag | computed
  self_signed_tls        | Boolean | false | pki
  manage_certs           | Boolean | true | passed
  generate_ca            | Boolean | false | passed
  addn_names             | K8s::TLS_altnames | [] | computed
  cert_path              | Stdlib::Unixpath | "/var/lib/etcd/certs" | pki
  peer_ca_key            | Stdlib::Unixpath | - | pki
  peer_ca_cert           | Stdlib::Unixpath | - | pki
  client_ca_key          | Stdlib::Unixpath | - | pki
  client_ca_cert         | Stdlib::Unixpath | - | pki
  firewall_type          | Optional[K8s::Firewall] | $k8s::server::firewall_type | host quiet
  user                   | String[1] | "etcd" | account review fixed
  group                  | String[1] | "etcd" | account review fixed

k8s::server::etcd::setup
  ensure                      | K8s::Ensure | $k8s::server::etcd::ensure | computed
  install                     | Enum['archive', 'package'] | "archive" | review fixed
  package                     | String[1] | "etcd" | package review
  version                     | String[1] | $k8s::server::etcd::version
  etcd_name                   | String[1] | - | computed
  fqdn                        | String[1] | - | computed
  archive_template            | Stdlib::HTTPUrl | "https://storage.googleapis.com/etcd/v%{version}/etcd-v%{version}-%{kernel}-%{arch}.%{kernel_ext}" | download review once
  data_dir                    | String[1] | - | folder review host fixed
  proxy                       | Enum['on', 'off', 'readonly'] | "off" | fixed
  listen_client_urls          | Array[Stdlib::HTTPUrl] | ["https://[::]:2379"] | url review host
  advertise_client_urls       | Array[Stdlib::HTTPUrl] | - | computed
  listen_peer_urls            | Array[Stdlib::HTTPUrl] | ["https://[::]:2380"] | url review host
  initial_advertise_peer_urls | Array[Stdlib::HTTPUrl] | - | computed
  peer_cert_file              | Optional[Stdlib::Unixpath] | - | pki
  peer_key_file               | Optional[Stdlib::Unixpath] | - | pki
  peer_trusted_ca_file        | Optional[Stdlib::Unixpath] | - | pki
  peer_client_cert_auth       | Boolean | false
  peer_auto_tls               | Boolean | $k8s::server::etcd::self_signed_tls | unread
  cert_file                   | Optional[Stdlib::Unixpath] | - | pki
  key_file                    | Optional[Stdlib::Unixpath] | - | pki
  trusted_ca_file             | Optional[Stdlib::Unixpath] | - | pki
  client_cert_auth            | Boolean | false
  auto_tls                    | Boolean | $k8s::server::etcd::self_signed_tls | unread
  auto_compaction_retention   | Optional[Integer] | -
  initial_cluster_state       | Optional[Enum['existing', 'new']] | - | computed
  initial_cluster_token       | Optional[String[1]] | - | computed
  initial_cluster             | Array[String[1]] | [] | computed
  binary_path                 | Optional[Stdlib::Unixpath] | - | path review
  storage_path                | Stdlib::Unixpath | "/var/lib/etcd" | pki
  user                        | String[1] | $k8s::server::etcd::user
  group                       | String[1] | $k8s::server::etcd::group
  uid                         | Optional[Integer[0, 65535]] | - | review fixed
  gid                         | Optional[Integer[0, 65535]] | - | review fixed

k8s::server::resources
  kubeconfig                  | Stdlib::Unixpath | "/root/.kube/config" | pki
  cluster_cidr                | K8s::CIDR | $k8s::server::cluster_cidr
  dns_service_address         | K8s::IP_addresses | $k8s::server::dns_service_address
  ca_cert                     | Stdlib::Unixpath | $k8s::server::tls::ca_cert
  cluster_domain              | String[1] | $k8s::server::cluster_domain
  control_plane_url           | String[1] | $k8s::server::control_plane_url
  manage_bootstrap            | Boolean | true
  manage_coredns              | Boolean | true
  manage_flannel              | Boolean | true
  manage_kube_proxy           | K8s::Proxy_method | $k8s::manage_kube_proxy
  kube_proxy_registry         | String[1] | $k8s::container_registry
  kube_proxy_image            | String[1] | "kube-proxy" | image review
  kube_proxy_tag              | String[1] | - | tag review
  kube_proxy_daemonset_config | Hash[String, Data] | {} | unread
  extra_kube_proxy_args       | Hash[String, Data] | {} | unread
  coredns_registry            | String[1] | "docker.io" | registry review
  coredns_image               | String[1] | "coredns/coredns" | image review
  coredns_tag                 | String[1] | "1.8.7" | tag review
  coredns_deployment_config   | Hash[String, Data] | {} | review
  flannel_cni_registry        | String[1] | "docker.io" | registry review
  flannel_cni_image           | String[1] | "rancher/mirrored-flannelcni-flannel-cni-plugin" | image review
  flannel_cni_tag             | String[1] | "v1.0.0" | tag review
  flannel_registry            | String[1] | "docker.io" | registry review
  flannel_image               | String[1] | "rancher/mirrored-flannelcni-flannel" | image review
  flannel_tag                 | String[1] | "v0.16.1" | tag review
  flannel_daemonset_config    | Hash[String, Data] | {} | review
  image_pull_secrets          | Optional[Array] | - | pullSecrets

k8s::server::resources::bootstrap
  ensure            | K8s::Ensure | $k8s::ensure
  kubeconfig        | Stdlib::Unixpath | $k8s::server::resources::kubeconfig
  control_plane_url | String[1] | $k8s::server::resources::control_plane_url
  secret            | Optional[Sensitive[K8s::Bootstrap_token]] | - | secret

k8s::server::resources::coredns
  ensure              | K8s::Ensure | $k8s::ensure | free
  cluster_domain      | Stdlib::Fqdn | $k8s::server::resources::cluster_domain
  kubeconfig          | Stdlib::Unixpath | $k8s::server::resources::kubeconfig
  dns_service_address | K8s::IP_addresses | $k8s::server::resources::dns_service_address
  registry            | String[1] | $k8s::server::resources::coredns_registry
  image               | String[1] | $k8s::server::resources::coredns_image
  image_tag           | String[1] | $k8s::server::resources::coredns_tag
  image_pull_secrets  | Optional[Array] | $k8s::server::resources::image_pull_secrets
  deployment_config   | Hash[String, Data] | $k8s::server::resources::coredns_deployment_config
  hosts               | Array[String[1]] | [] | line quiet
  template_path       | String[1] | "k8s/server/resources/coredns_corefile.epp" | template review
  corefile_content    | Optional[String[1]] | - | quiet
  template_variables  | Hash[String, Any] | - | quiet

k8s::server::resources::flannel
  ensure             | K8s::Ensure | $k8s::ensure | free
  kubeconfig         | Stdlib::Unixpath | $k8s::server::resources::kubeconfig
  cluster_cidr       | K8s::CIDR | $k8s::server::resources::cluster_cidr
  cni_registry       | String[1] | $k8s::server::resources::flannel_cni_registry
  cni_image          | String[1] | $k8s::server::resources::flannel_cni_image
  cni_image_tag      | String[1] | $k8s::server::resources::flannel_cni_tag
  registry           | String[1] | $k8s::server::resources::flannel_registry
  image              | String[1] | $k8s::server::resources::flannel_image
  image_tag          | String[1] | $k8s::server::resources::flannel_tag
  daemonset_config   | Hash[String, Data] | $k8s::server::resources::flannel_daemonset_config
  image_pull_secrets | Optional[Array] | $k8s::server::resources::image_pull_secrets
  net_config         | Hash[String, Data] | {} | review

k8s::server::resources::kube_proxy
  ensure             | K8s::Ensure | $k8s::ensure | free
  kubeconfig         | Stdlib::Unixpath | $k8s::server::resources::kubeconfig
  cluster_cidr       | K8s::CIDR | $k8s::server::resources::cluster_cidr
  registry           | String[1] | $k8s::server::resources::kube_proxy_registry
  image              | String[1] | $k8s::server::resources::kube_proxy_image
  image_tag          | String[1] | $k8s::server::resources::kube_proxy_tag
  image_pull_secrets | Optional[Array] | $k8s::server::resources::image_pull_secrets
  daemonset_config   | Hash[String, Data] | {} | review
  extra_args         | Hash[String, Data] | {} | flags review
  extra_config       | Hash[String, Data] | {} | review

k8s::server::scheduler
  ensure              | K8s::Ensure | $k8s::server::ensure
  control_plane_url   | Stdlib::HTTPUrl | $k8s::control_plane_url | apiUrl review
  arguments           | Hash[String, Data] | {} | flags review
  cert_path           | Stdlib::Unixpath | $k8s::server::tls::cert_path
  ca_cert             | Stdlib::Unixpath | $k8s::server::tls::ca_cert
  cert                | Stdlib::Unixpath | - | pki
  key                 | Stdlib::Unixpath | - | pki
  container_registry  | String[1] | $k8s::container_registry | unread
  container_image     | String[1] | "kube-scheduler" | unread
  container_image_tag | Optional[String[1]] | $k8s::container_image_tag

k8s::server::tls
  ensure              | K8s::Ensure | "present" | computed
  generate_ca         | Boolean | $k8s::server::generate_ca
  manage_certs        | Boolean | $k8s::server::manage_certs
  api_addn_names      | K8s::TLS_altnames | [] | computed
  cluster_domain      | String[1] | $k8s::cluster_domain
  api_service_address | Stdlib::IP::Address::Nosubnet | $k8s::api_service_address
  cert_path           | Stdlib::Unixpath | $k8s::server::cert_path
  key_bits            | Integer[512] | 2048 | pki
  valid_days          | Integer[1] | 10000 | pki
  ca_key              | Stdlib::Unixpath | $k8s::server::ca_key
  ca_cert             | Stdlib::Unixpath | $k8s::server::ca_cert
  aggregator_ca_key   | Stdlib::Unixpath | $k8s::server::aggregator_ca_key
  aggregator_ca_cert  | Stdlib::Unixpath | $k8s::server::aggregator_ca_cert
`;

/** The rows that 3.0.0 adds or replaces. */
export const changedIn3 = `
k8s
  version              | String[1] | "1.31.6" | version
  etcd_version         | String[1] | "3.5.18" | version review
  manage_facter        | Boolean | true | host quiet
  native_url_template  | String[1] | "https://dl.k8s.io/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}" | download review quiet
  tarball_url_template | String[1] | "https://dl.k8s.io/release/v%{version}/kubernetes-%{component}-%{kernel}-%{arch}.tar.gz" | download review quiet
  sysconfig_path       | Stdlib::Unixpath | "/etc/sysconfig" | path review host
  role                 | Optional[K8s::Node_role] | - | computed

k8s::install::cni_plugins
  version               | String[1] | "v1.6.2" | tag review
  download_url_template | String[1] | "https://github.com/containernetworking/plugins/releases/download/%{version}/cni-plugins-linux-%{arch}-%{version}.tgz" | download review quiet
  package_name          | Optional[String[1]] | - | package review host

k8s::install::crictl
  version               | String[1] | "v1.26.0" | tag review quiet
  download_url_template | Stdlib::HTTPUrl | "https://github.com/kubernetes-sigs/cri-tools/releases/download/%{version}/crictl-%{version}-linux-%{arch}.tar.gz" | download review quiet

k8s::node
  manage_packages | Boolean | $k8s::manage_packages | unread

k8s::node::kubelet
  labels                | Hash[String, String] | {} | labels host once
  main_dualstack_family | Enum['IPv4', 'IPv6'] | "IPv4" | host
  binary_target         | Stdlib::Unixpath | - | path review
  cluster_domain        | Stdlib::Fqdn | $k8s::cluster_domain

k8s::repo
  major_version     | String[1] | - | minor review quiet
  core_package_base | String[1] | "https://pkgs.k8s.io/core:/stable" | url review quiet
  crio_package_base | String[1] | "https://download.opensuse.org/repositories/isv:/cri-o:/stable" | url review quiet

k8s::server::apiserver
  puppetdb_discovery_tag | String[1] | $k8s::server::puppetdb_discovery_tag
  cluster_domain         | Stdlib::Fqdn | $k8s::server::cluster_domain

k8s::server::etcd
  cluster_name           | String[1] | "default" | computed
  puppetdb_discovery_tag | String[1] | - | computed
  firewall_type          | Optional[K8s::Firewall] | - | host quiet

k8s::server::etcd::setup
  ensure           | K8s::Ensure | "present" | passed
  version          | String[1] | $k8s::etcd_version | passed
  archive_template | Stdlib::HTTPUrl | "https://storage.googleapis.com/etcd/v%{version}/etcd-v%{version}-%{kernel}-%{arch}.%{kernel_ext}" | download review quiet
  peer_auto_tls    | Optional[Boolean] | - | pki
  auto_tls         | Optional[Boolean] | - | pki
  user             | String[1] | "etcd" | passed
  group            | String[1] | "etcd" | passed

k8s::server::resources
  coredns_tag             | String[1] | "1.12.0" | tag review
  flannel_cni_registry    | String[1] | "ghcr.io" | registry review
  flannel_cni_image       | String[1] | "flannel-io/flannel-cni-plugin" | image review
  flannel_cni_tag         | String[1] | "v1.6.2-flannel1" | tag review
  flannel_netpol_registry | String[1] | "registry.k8s.io" | unread
  flannel_netpol_image    | String[1] | "networking/kube-network-policies" | unread
  flannel_netpol_tag      | String[1] | "v0.7.0" | unread
  flannel_registry        | String[1] | "ghcr.io" | registry review
  flannel_image           | String[1] | "flannel-io/flannel" | image review
  flannel_tag             | String[1] | "v0.26.4" | tag review
  flannel_netpol          | Boolean | false

k8s::server::resources::flannel
  netpol_registry  | String[1] | $k8s::server::resources::flannel_netpol_registry
  netpol_image     | String[1] | $k8s::server::resources::flannel_netpol_image
  netpol_image_tag | String[1] | $k8s::server::resources::flannel_netpol_tag
  netpol           | Boolean | $k8s::server::resources::flannel_netpol

k8s::server::wait_online
  tries     | Integer | 15 | quiet
  timeout   | Integer | 5 | quiet
  try_sleep | Integer | 2 | quiet
`;

export const removedIn3 = [
  'k8s::install::container_runtime::k8s_version',
  'k8s::repo::crio_version',
];
