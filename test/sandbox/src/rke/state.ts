import { get } from 'lodash';
import type { WorkloadCluster } from '../workload/types';
import type { ClusterFile } from './clusterFile';

export interface FullState {
  desiredState?: object;
  currentState?: object;
}

/** One half of a state file, in the spelling of RKE's JSON. */
export function stateOf(file: ClusterFile, cluster: WorkloadCluster): object {
  const { openstackCloudProvider: groups, ...provider } = file.cloud_provider;
  const { ca, admin, certificateKubeconfig: config } = cluster;
  return {
    rkeConfig: {
      nodes: file.nodes.map(host => ({
        address: host.address,
        port: '22',
        internalAddress: host.internal_address,
        role: host.role,
        hostnameOverride: host.hostname_override,
        user: host.user,
        sshKeyPath: file.ssh_key_path,
      })),
      network: file.network,
      addons: file.addons || undefined,
      sshKeyPath: file.ssh_key_path,
      kubernetesVersion: file.kubernetes_version,
      clusterName: file.cluster_name,
      cloudProvider: {
        ...provider,
        openstackCloudProvider: groups && {
          global: groups.global,
          loadBalancer: groups.load_balancer,
          blockStorage: groups.block_storage,
          route: groups.route,
          metadata: groups.metadata,
        },
      },
      bastionHost: {},
      restore: {},
    },
    certificatesBundle: {
      'kube-ca': { certificatePEM: ca.cert, keyPEM: ca.key, config: '' },
      'kube-admin': { certificatePEM: admin.cert, keyPEM: admin.key, config },
    },
  };
}

/** The workload stand-in whose certificates a state holds. */
export function workloadOf(state: FullState): string | undefined {
  const config = get(
    state,
    'desiredState.certificatesBundle.kube-admin.config',
  );
  return /\/clusters\/([\w-]+)/.exec(`${config}`)?.[1];
}
