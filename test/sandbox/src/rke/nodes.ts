import type { ServerSummary } from '../openstack/types';
import type { NodeDescription } from '../workload/types';
import type { ClusterFile, Host } from './clusterFile';

const lastInTreeMinor = 25;

const uninitialized = {
  key: 'node.cloudprovider.kubernetes.io/uninitialized',
  value: 'true',
  effect: 'NoSchedule',
};

/** The node that a host's kubelet would register. Throws where RKE would give up on it. */
export function nodeOf(
  file: ClusterFile,
  host: Host,
  server: ServerSummary,
): NodeDescription {
  const { name: provider, ...options } = file.cloud_provider;
  const kubeletVersion = file.kubernetes_version.split('-')[0];
  const providerID = `openstack:///${server.id}`;
  const node = {
    name: host.hostname_override,
    kubeletVersion,
    address: host.internal_address,
    labels: Object.fromEntries(
      host.role.map(role => [`node-role.kubernetes.io/${role}`, 'true']),
    ),
  };

  if (provider === 'openstack') {
    const minor = Number(kubeletVersion.split('.')[1]);
    if (minor > lastInTreeMinor || !signsIn(JSON.stringify(options))) {
      throw new Error(
        `[workerPlane] Failed to bring up Worker Plane: [Failed to verify healthcheck: Service [kubelet] is not healthy on host [${host.address}]]`,
      );
    }
    // The built-in provider takes the instance's name, whatever the file says.
    return { ...node, name: server.name, providerID };
  }
  if (provider !== 'external') return node;
  const isInitialized =
    file.addons.includes('openstack-cloud-controller-manager') &&
    signsIn(file.addons) &&
    node.name === server.name;
  return isInitialized
    ? { ...node, providerID }
    : { ...node, taints: [uninitialized] };
}

/** Looks for the keys alone. It does not try them. */
function signsIn(config: string): boolean {
  return (
    config.includes('auth-url') &&
    /password|application-credential-secret/.test(config)
  );
}
