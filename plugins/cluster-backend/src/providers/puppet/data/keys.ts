import type { PuppetRole } from '@slipway/plugin-cluster-common/internal';

export const profileClass = 'profile::slipway_k8s';

export const keys = {
  /** The list that site.pp includes. */
  classes: 'classes',
  lookupOptions: 'lookup_options',
  /** Which cluster a host is in, and which keys of its file are Slipway's. */
  mark: 'slipway::managed',
  role: 'k8s::role',
  ensure: 'k8s::ensure',
  version: 'k8s::version',
  tokenSecret: 'k8s::server::resources::bootstrap::secret',
  nodeToken: 'k8s::node::node_token',
  caCert: `${profileClass}::ca_cert`,
  caKey: `${profileClass}::ca_key`,
  aggregatorCaCert: `${profileClass}::aggregator_ca_cert`,
  aggregatorCaKey: `${profileClass}::aggregator_ca_key`,
  etcdPeerCaCert: `${profileClass}::etcd_peer_ca_cert`,
  etcdPeerCaKey: `${profileClass}::etcd_peer_ca_key`,
  etcdClientCaCert: `${profileClass}::etcd_client_ca_cert`,
  etcdClientCaKey: `${profileClass}::etcd_client_ca_key`,
  serviceAccountKey: `${profileClass}::service_account_key`,
  manifests: `${profileClass}::manifests`,
} as const;

/** Encrypted in the repository, and `Sensitive` in a catalog. */
export const secretKeys: string[] = [
  keys.caKey,
  keys.aggregatorCaKey,
  keys.etcdPeerCaKey,
  keys.etcdClientCaKey,
  keys.serviceAccountKey,
  keys.tokenSecret,
  keys.nodeToken,
];

/** Which of the sealed values each role gets. Servers sign their own certificates, and do not join by token. */
export const sealedKeysByRole: Record<PuppetRole, string[]> = {
  server: [
    keys.caCert,
    keys.aggregatorCaCert,
    keys.etcdPeerCaCert,
    keys.etcdClientCaCert,
    ...secretKeys.filter(key => key !== keys.nodeToken),
  ],
  node: [keys.caCert, keys.nodeToken],
};
