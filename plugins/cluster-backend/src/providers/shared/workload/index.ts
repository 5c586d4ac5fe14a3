export { acceptKubeconfig } from './kubeconfig';
export { type NodeReading, readNodes, type WorkloadNode } from './nodes';
export { type Instance, type Verification, verifyNodes } from './verifyNodes';
