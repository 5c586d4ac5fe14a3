/** Makes a Shoot's operations fail with the error code in its value, for as long as it is set. */
export const failAnnotation = 'stand-in.example/fail-with';

/** Keeps the operation for the `metadata.generation` in its value from ever finishing. */
export const stallAnnotation = 'stand-in.example/stall-generation';

const finalFailures: Record<string, string> = {
  ERR_INFRA_UNAUTHENTICATED: 'The cloud rejected the credentials',
  ERR_INFRA_UNAUTHORIZED: 'The credentials may not create a router',
  ERR_INFRA_QUOTA_EXCEEDED:
    'Quota exceeded for cores: requested 8, but already used 252 of 256',
  ERR_INFRA_DEPENDENCIES:
    'The subnet still has ports that this cluster did not create',
  ERR_CONFIGURATION_PROBLEM:
    'The worker network overlaps a subnet on the same router',
};

const retriedFailures: Record<string, string> = {
  ERR_INFRA_RATE_LIMITS_EXCEEDED: 'The cloud answered 429 Too Many Requests',
  ERR_INFRA_RESOURCES_DEPLETED: 'No host has room for the machine type',
  ERR_RETRYABLE_INFRA_DEPENDENCIES: 'The load balancer is still being changed',
  ERR_RETRYABLE_CONFIGURATION_PROBLEM:
    'A disruption budget keeps a node from draining',
  ERR_CLEANUP_CLUSTER_RESOURCES:
    'Resources with finalizers remain in the cluster',
  ERR_PROBLEMATIC_WEBHOOK: 'A webhook blocks changes in kube-system',
};

export function failureOf(code: string): {
  description: string;
  state: 'Error' | 'Failed';
} {
  const cause =
    finalFailures[code] ??
    retriedFailures[code] ??
    'The cloud reported an error';
  return {
    description: `${cause} (simulated by the stand-in)`,
    state: code in finalFailures ? 'Failed' : 'Error',
  };
}
