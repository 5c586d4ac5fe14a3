import {
  each,
  metadataShape,
  type Fields,
  type Shape,
} from '../../kubernetes/decode';
import type { Generation } from '../types';

const text = (names: string): Fields => each('string', names);
const texts = (names: string): Fields => each(['string'], names);
const flags = (names: string): Fields => each('bool', names);
const counts = (names: string): Fields => each('int32', names);
const ratios = (names: string): Fields => each('float64', names);
const amounts = (names: string): Fields => each('intOrString', names);
const textMap = { '*': 'string' } as const;
const featureGates = { '*': 'bool' } as const;
const quantityMap = { '*': 'intOrString' } as const;
const autoscaling = { minAllowed: quantityMap };
const extension: Fields = { type: 'string', providerConfig: 'any' };
const objectReference = text(
  'apiVersion kind namespace name uid resourceVersion fieldPath',
);
const signals =
  'memoryAvailable imageFSAvailable imageFSInodesFree nodeFSAvailable nodeFSInodesFree';
const reserved = amounts('cpu memory ephemeralStorage pid');
const volume = { ...text('name type size'), ...flags('encrypted') };

function kubelet(newer: boolean): Fields {
  return {
    featureGates,
    ...text(
      'cpuManagerPolicy evictionPressureTransitionPeriod streamingConnectionIdleTimeout',
    ),
    ...flags(
      'cpuCFSQuota failSwapOn serializeImagePulls seccompDefault protectKernelDefaults',
    ),
    ...counts(`evictionMaxPodGracePeriod maxPods podPidsLimit imageGCHighThresholdPercent
      imageGCLowThresholdPercent registryPullQPS registryBurst containerLogMaxFiles`),
    ...each(text(signals), 'evictionHard evictionSoft evictionSoftGracePeriod'),
    evictionMinimumReclaim: amounts(signals),
    kubeReserved: reserved,
    containerLogMaxSize: 'intOrString',
    memorySwap: text('swapBehavior'),
    ...(newer
      ? {
          ...text(
            'imageMinimumGCAge imageMaximumGCAge imagePullCredentialsVerificationPolicy',
          ),
          ...counts('maxParallelImagePulls'),
          ...flags('singleProcessOOMKill'),
          ...texts('preloadedImagesVerificationAllowlist'),
        }
      : { systemReserved: reserved }),
  };
}

function apiServer(newer: boolean): Fields {
  return {
    featureGates,
    runtimeConfig: featureGates,
    ...text('eventTTL'),
    ...texts('apiAudiences'),
    ...flags('enableAnonymousAuthentication'),
    ...counts(
      'defaultNotReadyTolerationSeconds defaultUnreachableTolerationSeconds',
    ),
    admissionPlugins: [
      { ...text('name kubeconfigSecretName'), config: 'any', disabled: 'bool' },
    ],
    auditConfig: { auditPolicy: { configMapRef: objectReference } },
    serviceAccountConfig: {
      ...text('issuer maxTokenExpiration'),
      ...flags('extendTokenExpiration'),
      ...texts('acceptedIssuers'),
    },
    watchCacheSizes: {
      default: 'int32',
      resources: [{ ...text('apiGroup resource'), size: 'int32' }],
    },
    requests: counts('maxNonMutatingInflight maxMutatingInflight'),
    logging: counts('verbosity httpAccessVerbosity'),
    encryptionConfig: {
      ...texts('resources'),
      ...(newer && { provider: text('type') }),
    },
    structuredAuthentication: text('configMapName'),
    structuredAuthorization: {
      configMapName: 'string',
      kubeconfigs: [text('authorizerName secretName')],
    },
    ...(newer
      ? { autoscaling, ...text('tlsMinVersion') }
      : {
          oidcConfig: {
            ...text(
              'caBundle clientID groupsClaim groupsPrefix issuerURL usernameClaim usernamePrefix',
            ),
            ...texts('signingAlgs'),
            requiredClaims: textMap,
            clientAuthentication: { extraConfig: textMap, ...text('secret') },
          },
        }),
  };
}

function autoscalers(newer: boolean): Fields {
  return {
    clusterAutoscaler: {
      ...text(`scaleDownDelayAfterAdd scaleDownDelayAfterDelete scaleDownDelayAfterFailure
        scaleDownUnneededTime scanInterval expander maxNodeProvisionTime newPodScaleUpDelay`),
      ...counts('maxGracefulTerminationSeconds maxEmptyBulkDelete verbosity'),
      ...ratios('scaleDownUtilizationThreshold'),
      ...texts('ignoreTaints'),
      ...flags('ignoreDaemonsetsUtilization'),
      ...(newer && {
        autoscaling,
        ...text(
          'initialNodeGroupBackoffDuration maxNodeGroupBackoffDuration nodeGroupBackoffResetTimeout maxBinpackingTime',
        ),
        ...texts('startupTaints statusTaints'),
        ...counts('maxScaleDownParallelism maxDrainParallelism'),
        ...flags('emitPerNodeGroupMetrics'),
      }),
    },
    verticalPodAutoscaler: {
      ...flags('enabled'),
      ...text('evictAfterOOMThreshold updaterInterval recommenderInterval'),
      ...counts('evictionRateBurst'),
      ...ratios(`evictionRateLimit evictionTolerance recommendationMarginFraction
        targetCPUPercentile recommendationLowerBoundCPUPercentile recommendationUpperBoundCPUPercentile
        targetMemoryPercentile recommendationLowerBoundMemoryPercentile recommendationUpperBoundMemoryPercentile`),
      ...(newer && {
        featureGates,
        maxAllowed: quantityMap,
        ...text(
          'cpuHistogramDecayHalfLife memoryHistogramDecayHalfLife memoryAggregationInterval',
        ),
        ...counts(
          'memoryAggregationIntervalCount recommenderUpdateWorkerCount',
        ),
      }),
    },
  };
}

function kubernetes(newer: boolean): Fields {
  return {
    version: 'string',
    kubelet: kubelet(newer),
    kubeAPIServer: apiServer(newer),
    kubeScheduler: { featureGates, ...text('kubeMaxPDVols profile') },
    kubeProxy: { featureGates, mode: 'string', enabled: 'bool' },
    kubeControllerManager: {
      featureGates,
      ...text('podEvictionTimeout nodeMonitorGracePeriod'),
      ...counts(
        newer ? 'nodeCIDRMaskSize nodeCIDRMaskSizeIPv6' : 'nodeCIDRMaskSize',
      ),
      horizontalPodAutoscaler: {
        ...text(
          'cpuInitializationPeriod downscaleStabilization initialReadinessDelay syncPeriod',
        ),
        tolerance: 'float64',
      },
    },
    ...autoscalers(newer),
    ...(newer
      ? { etcd: each({ autoscaling }, 'main events') }
      : flags('enableStaticTokenKubeconfig')),
  };
}

function worker(newer: boolean): Fields {
  return {
    ...text('name caBundle kubeletDataVolumeName'),
    ...counts('minimum maximum'),
    ...amounts('maxSurge maxUnavailable'),
    ...each(textMap, 'annotations labels sysctls'),
    ...texts('zones'),
    volume,
    dataVolumes: [volume],
    providerConfig: 'any',
    cri: { name: 'string', containerRuntimes: [extension] },
    kubernetes: { version: 'string', kubelet: kubelet(newer) },
    machine: {
      ...text('type architecture'),
      image: { ...text('name version'), providerConfig: 'any' },
    },
    taints: [text('key value effect timeAdded')],
    systemComponents: flags('allow'),
    clusterAutoscaler: {
      ...ratios(
        'scaleDownUtilizationThreshold scaleDownGpuUtilizationThreshold',
      ),
      ...text(
        'scaleDownUnneededTime scaleDownUnreadyTime maxNodeProvisionTime',
      ),
    },
    machineControllerManager: {
      ...text(
        'machineDrainTimeout machineHealthTimeout machineCreationTimeout',
      ),
      ...counts('maxEvictRetries'),
      ...texts('nodeConditions'),
      ...(newer && {
        ...text('inPlaceUpdateTimeout machinePreserveTimeout'),
        ...flags('disableHealthTimeout'),
        ...counts('autoPreserveFailedMachineMax'),
      }),
    },
    ...(newer && {
      ...counts('priority'),
      ...text('updateStrategy'),
      ...each('any', 'controlPlane'),
    }),
  };
}

/** The fields of a Shoot that a generation knows. */
export function shootShape(generation: Generation): Shape {
  const newer = generation === 'v1.149';
  const reference = text('apiVersion kind name');
  const spec: Fields = {
    ...text(
      'cloudProfileName secretBindingName credentialsBindingName region purpose seedName exposureClassName schedulerName',
    ),
    cloudProfile: text('kind name'),
    kubernetes: kubernetes(newer),
    provider: {
      type: 'string',
      ...each('any', 'controlPlaneConfig infrastructureConfig'),
      workers: [worker(newer)],
      workersSettings: { sshAccess: flags('enabled') },
    },
    networking: {
      ...extension,
      ...text('pods nodes services'),
      ...texts('ipFamilies'),
    },
    addons: {
      kubernetesDashboard: { enabled: 'bool', authenticationMode: 'string' },
      nginxIngress: {
        enabled: 'bool',
        config: textMap,
        externalTrafficPolicy: 'string',
        loadBalancerSourceRanges: ['string'],
      },
    },
    dns: {
      domain: 'string',
      providers: [
        {
          ...text('type secretName'),
          primary: 'bool',
          ...each(texts('include exclude'), 'domains zones'),
          ...(newer && { credentialsRef: reference }),
        },
      ],
    },
    extensions: [{ ...extension, disabled: 'bool' }],
    hibernation: { enabled: 'bool', schedules: [text('start end location')] },
    maintenance: {
      autoUpdate: flags('kubernetesVersion machineImageVersion'),
      timeWindow: text('begin end'),
      confineSpecUpdateRollout: 'bool',
      ...(newer && {
        autoRotation: {
          credentials: each(
            text('rotationPeriod'),
            'observability sshKeypair etcdEncryptionKey',
          ),
        },
      }),
    },
    monitoring: { alerting: texts('emailReceivers') },
    seedSelector: {
      matchLabels: textMap,
      matchExpressions: [{ ...text('key operator'), ...texts('values') }],
      ...texts('providerTypes'),
    },
    resources: [{ name: 'string', resourceRef: reference }],
    tolerations: [text('key value')],
    accessRestrictions: [{ name: 'string', options: textMap }],
    controlPlane: { highAvailability: { failureTolerance: text('type') } },
    systemComponents: {
      coreDNS: {
        autoscaling: text('mode'),
        rewriting: texts('commonSuffixes'),
      },
      nodeLocalDNS: flags(
        'enabled forceTCPToClusterDNS forceTCPToUpstreamDNS disableForwardToUpstreamDNS',
      ),
    },
  };
  return {
    ...text('apiVersion kind'),
    metadata: metadataShape,
    spec,
    status: 'any',
  };
}
