import { randomBytes } from 'node:crypto';
import { difference, times } from 'lodash';
import type { Servers, ServerSummary } from '../openstack/types';
import type { NodeDescription } from '../workload/types';
import { hasCloudController, named, type Namespace } from './inspect';
import type { Cluster } from './types';

export async function serversOf(
  servers: Servers,
  { metadata }: Cluster,
): Promise<ServerSummary[]> {
  return (await servers.list()).filter(
    server => server.metadata['stand-in-cluster'] === metadata.uid,
  );
}

/** Leaves each pool with as many servers as it asks for, all of its present config. */
export async function bringServers(
  servers: Servers,
  cluster: Cluster,
  { configs }: Namespace,
): Promise<ServerSummary[]> {
  const { name, uid = '' } = cluster.metadata;
  const existing = await serversOf(servers, cluster);
  const suffix = (): string => randomBytes(3).toString('hex').slice(1);
  const wanted = await Promise.all(
    (cluster.spec.rkeConfig?.machinePools ?? []).flatMap(pool => {
      const configName = pool.machineConfigRef.name;
      const config = named(configs, configName);
      const current = existing.filter(
        ({ metadata }) =>
          metadata.pool === pool.name && metadata.config === configName,
      );
      return times(
        pool.quantity ?? 1,
        async index =>
          current[index] ??
          servers.create({
            name: `${name}-${pool.name}-${suffix()}-${suffix()}`,
            flavor: config?.flavorName ?? config?.flavorId,
            image: config?.imageName ?? config?.imageId,
            network: config?.netId ?? config?.netName,
            metadata: {
              'stand-in-cluster': uid,
              pool: pool.name,
              config: configName,
            },
          }),
      );
    }),
  );
  await Promise.all(
    difference(existing, wanted).map(({ id }) => servers.remove(id)),
  );
  return wanted;
}

export function nodesFor(
  cluster: Cluster,
  servers: ServerSummary[],
  namespace: Namespace,
): NodeDescription[] {
  const { kubernetesVersion = '', rkeConfig } = cluster.spec;
  const isExternal =
    rkeConfig?.machineGlobalConfig?.['cloud-provider-name'] === 'external';
  const isWaiting = isExternal && !hasCloudController(cluster, namespace);
  const taint = {
    key: 'node.cloudprovider.kubernetes.io/uninitialized',
    value: 'true',
    effect: 'NoSchedule',
  };
  return servers.map(({ id, name, fixedAddresses }) => ({
    name,
    kubeletVersion: kubernetesVersion,
    address: fixedAddresses[0],
    ...(isWaiting
      ? { taints: [taint] }
      : { providerID: isExternal ? `openstack:///${id}` : `rke2://${name}` }),
  }));
}
