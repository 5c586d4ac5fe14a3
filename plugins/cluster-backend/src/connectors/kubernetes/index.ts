export { isRefusal, KubernetesApiError } from './errors';
export { follow } from './follow';
export { loadKubeconfig } from './kubeconfig';
export { KubernetesClient, type Resource } from './KubernetesClient';
export { parseDuration, parseQuantity } from './quantity';
