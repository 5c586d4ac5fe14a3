import type { compute_v1 as v1 } from '@googleapis/compute/build/v1.js';

/** By the name that a collection has in a link. */
export interface ComputeResources {
  addresses: v1.Schema$Address;
  backendServices: v1.Schema$BackendService;
  disks: v1.Schema$Disk;
  firewalls: v1.Schema$Firewall;
  forwardingRules: v1.Schema$ForwardingRule;
  healthChecks: v1.Schema$HealthCheck;
  httpHealthChecks: v1.Schema$HttpHealthCheck;
  images: v1.Schema$Image;
  instanceGroups: v1.Schema$InstanceGroup;
  instances: v1.Schema$Instance;
  machineTypes: v1.Schema$MachineType;
  networks: v1.Schema$Network;
  routers: v1.Schema$Router;
  subnetworks: v1.Schema$Subnetwork;
  targetPools: v1.Schema$TargetPool;
}

export type Collection = keyof ComputeResources;

/** Global if it has neither a region nor a zone. */
export interface ComputeScope<Kind extends Collection = Collection> {
  project: string;
  region?: string;
  zone?: string;
  collection: Kind;
}

export interface ComputeRef<
  Kind extends Collection = Collection,
> extends ComputeScope<Kind> {
  name: string;
}

/** Reads `projects/net/regions/us-east1/routers/lab`, which Compute Engine takes wherever it takes a link. */
export function pathOfLink(link: string | null | undefined): string {
  return (link ?? '').replace(/^.*?\/(?=projects\/)/, '');
}
