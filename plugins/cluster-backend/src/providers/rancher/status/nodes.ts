import { escapeRegExp, get } from 'lodash';
import { readFileSync } from 'node:fs';
import { loadKubeconfig } from '../../../connectors/kubernetes';
import { type NodeReading, readNodes } from '../../shared/workload';
import type { Cluster } from '../objects';
import type { Site } from '../Site';

const managementPath = /\/k8s\/clusters\/local\/?$/;

/** Rancher calls a server `<cluster>-<pool>-<random>-<random>`, and tags it with nothing. */
export function serversOf<Server extends { name: string }>(
  cluster: string,
  pools: { name: string }[],
  servers: Server[],
): Server[] {
  const patterns = pools.map(
    pool =>
      new RegExp(
        `^${escapeRegExp(`${cluster}-${pool.name}`)}-[a-z0-9]+-[a-z0-9]{5}$`,
      ),
  );
  return servers.filter(({ name }) => patterns.some(each => each.test(name)));
}

/** Calls only an address that the target vouches for. */
export async function nodesOf(
  site: Site,
  cluster: Cluster,
  signal: AbortSignal,
): Promise<NodeReading> {
  const kubeconfig = managementPath.test(site.server)
    ? throughRancher(site, cluster)
    : await ranchersOwn(site, cluster, signal);
  if (!kubeconfig) {
    return {
      fault:
        "Rancher has no kubeconfig for the cluster that the target's user may read.",
    };
  }
  const allowedServers = [
    new URL(site.server).hostname,
    ...site.target.allowedServers,
  ];
  return readNodes(kubeconfig, { allowedServers, signal });
}

/** Rancher serves every cluster beside its own, to the same token. */
function throughRancher(
  { config, server }: Site,
  { status }: Cluster,
): string | undefined {
  if (!/^[a-z0-9-]+$/.test(status.clusterName)) return undefined;
  const { credentials } = loadKubeconfig(config.kubeconfig, config.context);
  const { caData, caFile, skipTLSVerify } =
    credentials.getCurrentCluster() ?? {};
  const name = 'rancher';
  const cluster = {
    server: server.replace(
      managementPath,
      `/k8s/clusters/${status.clusterName}`,
    ),
    'certificate-authority-data': caFile
      ? readFileSync(caFile, 'base64')
      : caData,
    'insecure-skip-tls-verify': skipTLSVerify,
  };
  return JSON.stringify({
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster }],
    users: [{ name, user: { token: credentials.getCurrentUser()?.token } }],
  });
}

/** For a target that calls the management cluster directly. */
async function ranchersOwn(
  site: Site,
  { status }: Cluster,
  signal: AbortSignal,
): Promise<string | undefined> {
  const secret = await site.secret(status.clientSecretName, signal);
  return (
    secret &&
    Buffer.from(String(get(secret, 'data.value') ?? ''), 'base64').toString()
  );
}
