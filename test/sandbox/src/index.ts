export {
  startShootController,
  type ShootControllerOptions,
} from './gardener/controller/startShootController';
export type {
  AccountKey,
  GcpFaults,
  GcpInstance,
  GcpOptions,
  GcpStandIn,
} from './gcp/types';
export { startGcp } from './gcp/startGcp';
export { gcpWorld } from './gcp/world';
export { gardenObjects } from './gardener/landscape/gardenObjects';
export {
  startGarden,
  type Faults,
  type Garden,
  type GardenOptions,
} from './gardener/startGarden';
export type { Generation } from './gardener/types';
export type { HostedRepository, RepositorySeed } from './git/HostedRepository';
export { type GitServer, startGitServer } from './git/startGitServer';
export { type Mcp, startMcp } from './mirantis/startMcp';
export { startOpenShift } from './openshift/startOpenShift';
export type { OpenShiftStandIn } from './openshift/types';
export { connectServers } from './openstack/connectServers';
export { joinOpenStack } from './openstack/real/joinOpenStack';
export { Session as OpenStackSession } from './openstack/Session';
export { startOpenStack } from './openstack/startOpenStack';
export type {
  Access,
  OpenStack,
  OpenStackFaults,
  OpenStackOptions,
  OpenStackStandIn,
  Servers,
  ServerSummary,
} from './openstack/types';
export { startPuppet } from './puppet/startPuppet';
export type { HostsCluster, Puppet } from './puppet/types';
export { Api as KubernetesApi } from './rancher/Api';
export { RancherController } from './rancher/RancherController';
export { type Rancher, startRancher } from './rancher/startRancher';
export { type RkeStandIn, startRke } from './rke/startRke';
export { connectWorkloads } from './workload/connectWorkloads';
export { startWorkloads } from './workload/startWorkloads';
export type {
  NodeDescription,
  WorkloadCluster,
  WorkloadClusters,
  Workloads,
} from './workload/types';
export { writeNodes } from './workload/writeNodes';
