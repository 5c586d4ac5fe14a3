export { issueKubeconfig } from './access';
export { type ClusterHealth, lookAtCluster } from './look';
export { type Machine, machineOf, type MachineRef } from './machines';
export { deleteNodesOf, drainMachines, joinMachines } from './membership';
export { uncordonMachines } from './uncordon';
