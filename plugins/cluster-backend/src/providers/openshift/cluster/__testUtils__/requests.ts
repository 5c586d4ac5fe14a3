import type { JsonGeneralNames } from '@peculiar/x509';
import { servingRequestOf } from '../../../shared/workload/__testUtils__/servingRequestOf';

export const operatorNamespace = 'openshift-machine-config-operator';

/** The spec of the request that a new machine files first. */
export async function clientRequestOf(
  node: string,
  altNames: JsonGeneralNames = [],
  subject?: string,
) {
  return {
    request: (await servingRequestOf(node, altNames, subject)).request,
    signerName: 'kubernetes.io/kube-apiserver-client-kubelet',
    usages: ['digital signature', 'client auth'],
    username: `system:serviceaccount:${operatorNamespace}:node-bootstrapper`,
    groups: [
      'system:serviceaccounts',
      `system:serviceaccounts:${operatorNamespace}`,
      'system:authenticated',
    ],
  };
}
