import { pathOfLink, type ComputeResources } from '../../../connectors/google';
import type { Run } from './kinds';
import type { Machine } from './layout';
import { hasMark } from './marks';
import { lastPartOf } from './rows';

export interface LiveMachine extends Machine {
  path: string;
  internalIp?: string;
  createdAt: string;
}

type Zonal = 'disks' | 'instanceGroups' | 'instances';

export async function listIn<Kind extends Zonal>(
  { google, layout }: Pick<Run, 'google' | 'layout'>,
  zones: string[],
  collection: Kind,
): Promise<ComputeResources[Kind][]> {
  const project = layout.projectID;
  const lists = await Promise.all(
    zones.map(zone => google.compute.list({ project, zone, collection })),
  );
  return lists.flat() as ComputeResources[Kind][];
}

/** Not the pools' alone: a cluster and its neighbours may use any. */
export async function zonesOfRegion({
  google,
  layout,
}: Run): Promise<string[]> {
  const region = await google.compute.region(layout.projectID, layout.region);
  return (region?.zones ?? []).map(lastPartOf);
}

/** The role of a machine that Slipway would give this name, if there is one. */
export function roleIn(
  name: string,
  infraId: string,
): Machine['role'] | undefined {
  if (name === `${infraId}-bootstrap`) return 'bootstrap';
  return (['master', 'worker'] as const).find(
    role => name.replace(/-\d+$/, '-#') === `${infraId}-${role}-#`,
  );
}

/** The instances that Slipway made for the cluster, by their mark. */
export async function listMachines(
  cloud: Pick<Run, 'google' | 'layout'>,
  clusterId: string,
): Promise<LiveMachine[]> {
  const { controlPlane, workers, infraId } = cloud.layout;
  const zones = [...new Set([...controlPlane.zones, ...workers.zones])];
  return (await listIn(cloud, zones, 'instances')).flatMap(live => {
    const name = live.name ?? '';
    const role = roleIn(name, infraId);
    if (!role || !hasMark(live, clusterId)) return [];
    return {
      name,
      role,
      zone: lastPartOf(live.zone ?? ''),
      path: pathOfLink(live.selfLink),
      internalIp: live.networkInterfaces?.[0]?.networkIP ?? undefined,
      createdAt: live.creationTimestamp ?? '',
    };
  });
}
