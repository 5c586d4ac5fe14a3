export { deleteNodes, drainNodes } from './drain';
export { acceptKubeconfig, endpointOf } from './kubeconfig';
export {
  faultOf,
  listNodes,
  type NodeReading,
  readNodes,
  type WorkloadNode,
} from './nodes';
export { type KnownHost } from './servingChecks';
export { type Unapproved, approveServingRequests } from './servingRequests';
export { type Instance, type Verification, verifyNodes } from './verifyNodes';
