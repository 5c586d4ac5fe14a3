export { issueKubeconfig } from './access';
export { type ClusterHealth, lookAtCluster } from './look';
export { type Machine, type MachineRef } from './machines';
export {
  deleteNodesOf,
  drainMachines,
  joinMachines,
  uncordonMachines,
} from './membership';
