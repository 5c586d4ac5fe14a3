import { profileClass } from './keys';

/** Inside the module `profile`. */
export const profileFile = 'manifests/slipway_k8s.pp';

/** A file that starts with it is Slipway's to replace. */
export const profileHeader = '# Written by Slipway, which replaces any change.';

export const profileText = `${profileHeader}
#
# Runs puppet-k8s with the certificate authorities that Slipway made for the host's
# cluster, and keeps the cluster's extra manifests in place.
class ${profileClass} (
  String[1]                      $ca_cert,
  Optional[Sensitive[String[1]]] $ca_key              = undef,
  Optional[String[1]]            $aggregator_ca_cert  = undef,
  Optional[Sensitive[String[1]]] $aggregator_ca_key   = undef,
  Optional[String[1]]            $etcd_peer_ca_cert   = undef,
  Optional[Sensitive[String[1]]] $etcd_peer_ca_key    = undef,
  Optional[String[1]]            $etcd_client_ca_cert = undef,
  Optional[Sensitive[String[1]]] $etcd_client_ca_key  = undef,
  Optional[Sensitive[String[1]]] $service_account_key = undef,
  Array[Hash[String, Data]]      $manifests           = [],
) {
  include k8s

  $service_account_file = '/etc/kubernetes/certs/service-account.key'

  if $k8s::role == 'node' {
    # Without the file, the module downloads it with TLS checks off.
    file { $k8s::node::ca_cert:
      ensure  => file,
      mode    => '0644',
      content => $ca_cert,
    }
    File[$k8s::node::ca_cert] -> Exec <| title == 'Remove broken CA' |>
  } elsif $k8s::ensure == 'absent' {
    file { $service_account_file:
      ensure => absent,
      backup => false,
    }
  } else {
    $kube = { 'owner' => $k8s::user, 'group' => $k8s::group }
    $etcd = { 'owner' => $k8s::server::etcd::user, 'group' => $k8s::server::etcd::group }
    $files = {
      $k8s::server::ca_cert              => [$ca_cert, $kube],
      $k8s::server::ca_key               => [$ca_key, $kube],
      $k8s::server::aggregator_ca_cert   => [$aggregator_ca_cert, $kube],
      $k8s::server::aggregator_ca_key    => [$aggregator_ca_key, $kube],
      $service_account_file              => [$service_account_key, $kube],
      $k8s::server::etcd::peer_ca_cert   => [$etcd_peer_ca_cert, $etcd],
      $k8s::server::etcd::peer_ca_key    => [$etcd_peer_ca_key, $etcd],
      $k8s::server::etcd::client_ca_cert => [$etcd_client_ca_cert, $etcd],
      $k8s::server::etcd::client_ca_key  => [$etcd_client_ca_key, $etcd],
    }

    # The module leaves out its own resources for these paths. On the first run it
    # signs a certificate with each key, which the delivered one then replaces.
    $files.each |$path, $file| {
      [$content, $ownership] = $file
      unless $content {
        fail("Hiera has no content for \${path}")
      }
      file { $path:
        ensure    => file,
        content   => $content,
        mode      => if $content =~ Sensitive { '0600' } else { '0644' },
        show_diff => false,
        backup    => false,
        *         => $ownership,
      }
    }

    # The module has none of these orderings.
    File[$service_account_file] -> Exec['K8s get service account public key']
    File[$k8s::server::etcd::client_ca_cert] -> File['/etc/kubernetes/certs/etcd-ca.pem']
    File[$files.keys] -> Service <| title == 'kube-apiserver' |>
    K8s::Server::Tls::Cert <| title == 'etcd-server' or title == 'etcd-peer' |> -> Service <| title == 'etcd' |>

    $manifests.each |$manifest| {
      $metadata = $manifest['metadata']
      kubectl_apply { "slipway \${manifest['apiVersion']} \${manifest['kind']} \${metadata['namespace']}/\${metadata['name']}":
        provider      => 'kubectl',
        kubeconfig    => '/root/.kube/config',
        api_version   => $manifest['apiVersion'],
        kind          => $manifest['kind'],
        namespace     => $metadata['namespace'],
        resource_name => $metadata['name'],
        content       => $manifest - ['apiVersion', 'kind'],
      }
    }
  }
}
`;
