import type { JsonObject } from '@backstage/types';

const read = ['get', 'list', 'watch'];
const change = ['patch', 'update'];

function rule(group: string, resources: string[], verbs: string[]): JsonObject {
  return { apiGroups: [group], resources, verbs };
}

/** What the external controller does in a cluster. */
export const controllerRules = [
  rule('', ['nodes'], [...read, ...change, 'delete']),
  rule('', ['services'], [...read, ...change]),
  rule('', ['nodes/status', 'services/status'], change),
  rule('', ['events'], ['create', ...change]),
  // It signs its callers in by `extension-apiserver-authentication`.
  rule('', ['configmaps'], read),
  rule('coordination.k8s.io', ['leases'], ['get', 'create', 'update']),
];
