import { defaultsDeep, random } from 'lodash';
import type { Generation, Shoot } from '../types';
import { minorOf } from './versions';

function randomWindow(): { begin: string; end: string } {
  const hour = random(23);
  const at = (value: number): string =>
    `${String(value % 24).padStart(2, '0')}0000+0000`;
  return { begin: at(hour), end: at(hour + 1) };
}

/** Fills in what Go's zero values and Gardener's static defaults give. */
export function applyDefaults(shoot: Shoot, generation: Generation): void {
  const older = generation === 'v1.107';
  defaultsDeep(shoot, {
    spec: {
      region: '',
      purpose: 'evaluation',
      schedulerName: 'default-scheduler',
      provider: { type: '' },
      networking: { ipFamilies: ['IPv4'] },
      maintenance: {
        autoUpdate: { kubernetesVersion: !shoot.spec?.maintenance?.autoUpdate },
      },
      kubernetes: {
        version: '',
        ...(older && { enableStaticTokenKubeconfig: false }),
        kubeAPIServer: {
          eventTTL: '1h0m0s',
          logging: { verbosity: 2 },
          requests: { maxNonMutatingInflight: 400, maxMutatingInflight: 200 },
        },
      },
    },
  });
  const { spec } = shoot;
  spec.maintenance = {
    timeWindow: spec.maintenance?.timeWindow ?? randomWindow(),
    ...spec.maintenance,
  };
  if (spec.cloudProfile) spec.cloudProfile.kind ||= 'CloudProfile';
  if (!spec.provider.workers?.length) return;

  defaultsDeep(spec, {
    ...(older && {
      addons: {
        kubernetesDashboard: { enabled: false, authenticationMode: 'token' },
      },
    }),
    maintenance: { autoUpdate: { machineImageVersion: true } },
    provider: { workersSettings: { sshAccess: { enabled: true } } },
    systemComponents: { coreDNS: { autoscaling: { mode: 'horizontal' } } },
    kubernetes: {
      kubeControllerManager: {
        nodeCIDRMaskSize: 24,
        nodeMonitorGracePeriod: '40s',
      },
      kubeScheduler: { profile: 'balanced' },
      kubeProxy: { mode: 'IPTables', enabled: true },
      kubelet: {
        failSwapOn: true,
        imageGCHighThresholdPercent: 50,
        imageGCLowThresholdPercent: 40,
        serializeImagePulls: true,
      },
    },
  });
  for (const worker of spec.provider.workers) {
    defaultsDeep(worker, {
      name: '',
      minimum: 0,
      maximum: 0,
      maxSurge: 1,
      maxUnavailable: 0,
      machine: { type: '', ...(older && { architecture: 'amd64' }) },
      cri: { name: 'containerd' },
      systemComponents: { allow: true },
    });
  }
}

/** Below Kubernetes 1.33 a Shoot names its profile in both fields. */
export function syncProfileFields(
  { spec }: Shoot,
  old: Shoot | undefined,
): void {
  const minor = minorOf(spec.kubernetes.version);
  if (spec.cloudProfileName && minor < 34)
    spec.cloudProfile ??= { kind: 'CloudProfile', name: spec.cloudProfileName };
  if (minor >= 34) {
    const { kind, name } = spec.cloudProfile ?? {};
    const redundant = kind === 'CloudProfile' && name === spec.cloudProfileName;
    if (redundant && name === old?.spec.cloudProfileName)
      delete spec.cloudProfileName;
    return;
  }
  if (spec.cloudProfile?.kind === 'NamespacedCloudProfile')
    delete spec.cloudProfileName;
  else if (spec.cloudProfile && (minor < 33 || spec.cloudProfileName))
    spec.cloudProfileName = spec.cloudProfile.name;
}
