import { puppetSpecSchema } from '@slipway/plugin-cluster-common/internal';
import { compact } from 'lodash';
import { z } from 'zod';
import type { ManagedCluster } from '../../records';
import {
  approveServingRequests,
  faultOf,
  type KnownHost,
  listNodes,
  type Unapproved,
  type WorkloadNode,
} from '../../shared/workload';
import { hostsOf } from '../ledger';
import { valueOf } from '../parameters';
import { clusterApiOf } from '../secrets';
import type { Site } from '../Site';

export interface Answer {
  server: string;
  authority?: string;
  version: string;
  nodes: WorkloadNode[];
  /** The requests for serving certificates that stay pending, or why they cannot be dealt with. */
  serving: { unapproved: Unapproved[] } | { fault: string };
}

/** What a cluster's API says, or why it says nothing. */
export type Reading =
  Answer | { server?: string; authority?: string; fault: string };

export type ReadingSite = Pick<Site, 'allowedServers' | 'readOnly'> & {
  config: Pick<Site['config'], 'moduleVersion'>;
};

const versionSchema = z.object({ gitVersion: z.string().max(128) });

/** Also approves its hosts' serving certificates: without PuppetDB, the module leaves those pending. */
export async function readCluster(
  site: ReadingSite,
  cluster: ManagedCluster,
  signal: AbortSignal,
): Promise<Reading> {
  const { allowedServers, readOnly } = site;
  let server: string | undefined;
  let authority: string | undefined;
  try {
    const api = await clusterApiOf(cluster, { allowedServers, signal });
    if (!api) return { fault: 'Slipway has no credentials for it.' };
    ({ server, authority } = api);
    const [{ gitVersion }, nodes] = await Promise.all([
      api.get('/version', versionSchema),
      listNodes(api),
    ]);
    const hosts = knownHostsOf(site, cluster, new URL(server).hostname);
    const serving = await approveServingRequests(api, {
      hosts,
      nodes,
      readOnly,
    }).then(
      unapproved => ({ unapproved }),
      failure => ({ fault: faultOf(failure) }),
    );
    return { server, authority, version: gitVersion, nodes, serving };
  } catch (failure) {
    return { server, authority, fault: faultOf(failure) };
  }
}

/** One CA signs for kubelets and the API server, so a node with the API's address could pose as it. */
function knownHostsOf(
  { config }: ReadingSite,
  cluster: ManagedCluster,
  calledHost: string,
): KnownHost[] {
  const spec = puppetSpecSchema.parse(cluster.spec);
  const textsOf = (key: string): string[] =>
    compact([valueOf(spec.hiera, key, config.moduleVersion)].flat()).map(
      String,
    );
  const services = [
    ...textsOf('k8s::service_cluster_cidr'),
    ...textsOf('k8s::api_service_address'),
  ];
  const hosts = hostsOf(spec, cluster);
  const controlPlane = compact([
    calledHost,
    URL.parse(textsOf('k8s::control_plane_url')[0])?.hostname,
  ]).map(host => host.replace(/^\[(.*)\]$/, '$1'));
  return hosts.map(({ name, role }) => ({
    name,
    reserved: role === 'server' ? services : [...services, ...controlPlane],
  }));
}
