import { has } from 'lodash';
import { minorOf } from './admission/versions';
import type { Shoot } from './types';

/** The Kubernetes minor from which each field is refused. */
const refusedFrom = {
  'spec.kubernetes.kubeControllerManager.podEvictionTimeout': 33,
  'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete': 33,
  'spec.cloudProfileName': 34,
  'spec.secretBindingName': 34,
  'spec.addons': 35,
  'spec.kubernetes.kubeAPIServer.enableAnonymousAuthentication': 35,
  'spec.kubernetes.kubeAPIServer.watchCacheSizes.default': 35,
  'spec.kubernetes.kubeScheduler.kubeMaxPDVols': 35,
};

/** The fields that a Shoot has and that its Kubernetes version refuses. */
export function retiredFieldsOf(
  shoot: Shoot,
): Array<[path: string, minor: number]> {
  const dnsSecrets = (shoot.spec.dns?.providers ?? []).map(
    (_, index): [string, number] => [
      `spec.dns.providers[${index}].secretName`,
      35,
    ],
  );
  return [...Object.entries(refusedFrom), ...dnsSecrets].filter(
    ([path, minor]) =>
      minorOf(shoot.spec.kubernetes.version) >= minor && has(shoot, path),
  );
}
