import type { JsonValue } from '@backstage/types';

/** Gardener works the value out, from the seed, the machine or the clock. */
export const computed = Symbol('computed');

function under(
  prefix: string,
  fields: Record<string, JsonValue | typeof computed>,
): [string, JsonValue | typeof computed][] {
  return Object.entries(fields).map(([key, value]) => [
    `${prefix}.${key}`,
    value,
  ]);
}

/** What a field that is left out stands for, on either generation of Gardener. */
export const defaults = new Map([
  ...under('spec', {
    purpose: 'evaluation',
    schedulerName: 'default-scheduler',
    'dns.domain': computed,
    'hibernation.enabled': false,
    'provider.workersSettings.sshAccess.enabled': true,
    'systemComponents.coreDNS.autoscaling.mode': 'horizontal',
    'systemComponents.nodeLocalDNS.enabled': false,
  }),
  ...under('spec.addons', {
    'kubernetesDashboard.enabled': false,
    'kubernetesDashboard.authenticationMode': 'token',
    'nginxIngress.enabled': false,
    'nginxIngress.externalTrafficPolicy': 'Cluster',
  }),
  ...under('spec.networking', {
    ipFamilies: ['IPv4'],
    nodes: computed,
    pods: computed,
    services: computed,
  }),
  ...under('spec.maintenance', {
    timeWindow: computed,
    confineSpecUpdateRollout: false,
    'autoUpdate.machineImageVersion': true,
    'autoRotation.credentials.etcdEncryptionKey': computed,
  }),
  ...under('spec.provider.workers[]', {
    maxSurge: 1,
    maxUnavailable: 0,
    updateStrategy: 'AutoRollingUpdate',
    'cri.name': 'containerd',
    'machine.architecture': computed,
    'machine.image': computed,
    'machine.image.version': computed,
    'systemComponents.allow': true,
    'kubernetes.kubelet.failSwapOn': true,
  }),
  ...under('spec.kubernetes', {
    enableStaticTokenKubeconfig: computed,
    'kubeControllerManager.nodeCIDRMaskSize': computed,
    'kubeControllerManager.nodeCIDRMaskSizeIPv6': computed,
    'kubeControllerManager.nodeMonitorGracePeriod': computed,
    'kubeScheduler.profile': 'balanced',
    'kubeProxy.mode': 'IPTables',
    'kubeProxy.enabled': true,
  }),
  ...under('spec.kubernetes.kubeAPIServer', {
    defaultNotReadyTolerationSeconds: 300,
    defaultUnreachableTolerationSeconds: 300,
    enableAnonymousAuthentication: false,
    eventTTL: '1h',
    'encryptionConfig.provider.type': 'aescbc',
    'logging.verbosity': 2,
    'requests.maxMutatingInflight': 200,
    'requests.maxNonMutatingInflight': 400,
  }),
  ...under('spec.kubernetes.kubelet', {
    failSwapOn: true,
    imageGCHighThresholdPercent: 50,
    imageGCLowThresholdPercent: 40,
    imageMaximumGCAge: '0s',
    imageMinimumGCAge: '2m',
    'kubeReserved.cpu': '80m',
    'kubeReserved.memory': '1Gi',
    'kubeReserved.pid': '20k',
    serializeImagePulls: true,
  }),
  ...under('spec.kubernetes.verticalPodAutoscaler', {
    cpuHistogramDecayHalfLife: '24h',
    evictAfterOOMThreshold: '10m',
    evictionRateBurst: 1,
    evictionRateLimit: -1,
    evictionTolerance: 0.5,
    memoryAggregationInterval: '24h',
    memoryAggregationIntervalCount: 8,
    memoryHistogramDecayHalfLife: '24h',
    recommendationLowerBoundCPUPercentile: 0.5,
    recommendationLowerBoundMemoryPercentile: 0.5,
    recommendationMarginFraction: 0.15,
    recommendationUpperBoundCPUPercentile: 0.95,
    recommendationUpperBoundMemoryPercentile: 0.95,
    recommenderInterval: '1m',
    recommenderUpdateWorkerCount: 10,
    targetCPUPercentile: 0.9,
    targetMemoryPercentile: 0.9,
    updaterInterval: '1m',
  }),
  ...under('spec.kubernetes.clusterAutoscaler', {
    emitPerNodeGroupMetrics: false,
    expander: 'least-waste',
    ignoreDaemonsetsUtilization: false,
    initialNodeGroupBackoffDuration: '5m',
    maxBinpackingTime: '5m',
    maxDrainParallelism: 1,
    maxEmptyBulkDelete: 10,
    maxGracefulTerminationSeconds: 600,
    maxNodeGroupBackoffDuration: '30m',
    maxNodeProvisionTime: '20m',
    maxScaleDownParallelism: 10,
    newPodScaleUpDelay: '0s',
    nodeGroupBackoffResetTimeout: '3h',
    scaleDownDelayAfterAdd: '1h',
    scaleDownDelayAfterDelete: '0s',
    scaleDownDelayAfterFailure: '3m',
    scaleDownUnneededTime: '30m',
    scaleDownUtilizationThreshold: 0.5,
    scanInterval: '10s',
    verbosity: 2,
  }),
]);

/** Where one landscape's admission plugins add to a new Shoot, and another's do not. */
export const landscapeSettings =
  /^spec\.(extensions|tolerations|resources|dns|networking\.providerConfig|systemComponents|kubernetes\.verticalPodAutoscaler)\b/;
