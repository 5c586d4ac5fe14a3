import type { JsonObject } from '@backstage/types';
import {
  kubernetesMinorOf,
  type CloudOptions,
} from '@slipway/plugin-cluster-common/internal';
import { createHash } from 'node:crypto';
import { writeYaml } from '../../yaml';
import { controllerRules } from './controllerRules';
import { writeCloudConf, type CloudConfig } from './write';

export interface Controller {
  /** Load balancers are found by it, so no two clusters of a project may share it. */
  clusterName: string;
  kubernetesVersion: string;
  options: CloudOptions;
  /** Needed with a router. RKE's and RKE2's default if absent. */
  podCidr?: string;
}

const name = 'openstack-cloud-controller-manager';
const namespace = 'kube-system';
const secretName = 'cloud-config';
const defaultPodCidr = '10.42.0.0/16';

/** The controller has to start before a node is initialized, or has a network. */
const tolerations = [
  ['node.cloudprovider.kubernetes.io/uninitialized', 'NoSchedule'],
  ['node.kubernetes.io/not-ready', 'NoSchedule'],
  ['node-role.kubernetes.io/control-plane', 'NoSchedule'],
  ['node-role.kubernetes.io/controlplane', 'NoSchedule'],
  ['node-role.kubernetes.io/etcd', 'NoExecute'],
].map(([key, effect]) => ({ key, operator: 'Exists', effect }));

/** `kube-system/cloud-config`, which both forms of the controller read. */
export function controllerSecret({ options, signIn }: CloudConfig): JsonObject {
  const authority = options.global?.['ca-file'] ? undefined : signIn?.caCert;
  const global = {
    ...options.global,
    ...(authority && { 'ca-file': '/etc/config/ca.crt' }),
  };
  const config = { options: { ...options, global }, signIn };
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: secretName, namespace },
    stringData: {
      'cloud.conf': writeCloudConf(config, 'external'),
      ...(authority && { 'ca.crt': authority }),
    },
  };
}

/** For RKE2. Holds no credentials. */
export function controllerChart(controller: Controller): JsonObject {
  const { volumes, mounts } = caFileOf(controller);
  const extraArgs = routeArgsOf(controller);
  const values = {
    // The chart's template does not quote it.
    cluster: { name: writeYaml(controller.clusterName).trim() },
    secret: { enabled: true, create: false, name: secretName },
    enabledControllers: controllersOf(controller),
    nodeSelector: { 'node-role.kubernetes.io/control-plane': 'true' },
    tolerations,
    podAnnotations: annotationsOf(controller),
    ...(extraArgs.length > 0 && { controllerExtraArgs: writeYaml(extraArgs) }),
    ...(volumes.length > 0 && {
      extraVolumes: volumes,
      extraVolumeMounts: mounts,
    }),
  };
  return {
    apiVersion: 'helm.cattle.io/v1',
    kind: 'HelmChart',
    metadata: { name, namespace },
    spec: {
      chart: name,
      repo: 'https://kubernetes.github.io/cloud-provider-openstack',
      version: `~2.${minorOf(controller)}.0`,
      targetNamespace: namespace,
      bootstrap: true,
      valuesContent: writeYaml(values),
    },
  };
}

/** For RKE's `addons`, after `controllerSecret`. Holds no credentials. */
export function controllerManifests(controller: Controller): JsonObject[] {
  const rbac = 'rbac.authorization.k8s.io';
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } },
    {
      apiVersion: `${rbac}/v1`,
      kind: 'ClusterRole',
      metadata: { name },
      rules: controllerRules,
    },
    {
      apiVersion: `${rbac}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: { apiGroup: rbac, kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
    daemonSet(controller),
  ];
}

/** Several objects as one YAML text. */
export function writeManifests(manifests: JsonObject[]): string {
  return manifests.map(manifest => `---\n${writeYaml(manifest)}`).join('');
}

function daemonSet(controller: Controller): JsonObject {
  const labels = { 'app.kubernetes.io/name': name };
  const { volumes, mounts } = caFileOf(controller);
  const minor = minorOf(controller);
  // The first images of 1.26 were published under another name.
  const tag = minor === 26 ? 'v1.26.3' : `v1.${minor}.0`;
  const container = {
    name,
    image: `registry.k8s.io/provider-os/${name}:${tag}`,
    command: [`/bin/${name}`],
    args: [
      '--cloud-provider=openstack',
      '--cloud-config=/etc/config/cloud.conf',
      `--cluster-name=${controller.clusterName}`,
      `--controllers=${controllersOf(controller).join(',')}`,
      '--use-service-account-credentials=false',
      '--bind-address=127.0.0.1',
      ...routeArgsOf(controller),
    ],
    resources: { requests: { cpu: '100m', memory: '64Mi' } },
    volumeMounts: [
      { name: secretName, mountPath: '/etc/config', readOnly: true },
      ...mounts,
    ],
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'DaemonSet',
    metadata: { name, namespace, labels },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels, annotations: annotationsOf(controller) },
        spec: {
          serviceAccountName: name,
          priorityClassName: 'system-node-critical',
          hostNetwork: true,
          nodeSelector: { 'node-role.kubernetes.io/controlplane': 'true' },
          tolerations,
          securityContext: { runAsUser: 1001 },
          containers: [container],
          volumes: [{ name: secretName, secret: { secretName } }, ...volumes],
        },
      },
    },
  };
}

function minorOf({ kubernetesVersion }: Controller): number {
  const minor = kubernetesMinorOf(kubernetesVersion);
  if (minor === undefined) {
    throw new Error(`"${kubernetesVersion}" is not a Kubernetes version.`);
  }
  return minor;
}

function controllersOf({ options }: Controller): string[] {
  const always = ['cloud-node', 'cloud-node-lifecycle', 'service'];
  return options.route?.['router-id'] ? [...always, 'route'] : always;
}

function routeArgsOf({ options, podCidr }: Controller): string[] {
  if (!options.route?.['router-id']) return [];
  return [
    '--allocate-node-cidrs=true',
    `--cluster-cidr=${podCidr ?? defaultPodCidr}`,
  ];
}

/** The controller reads its Secret once, so a change of options has to restart it. */
function annotationsOf({ options }: Controller): JsonObject {
  const conf = writeCloudConf({ options }, 'external');
  return {
    'checksum/options': createHash('sha256').update(conf).digest('hex'),
  };
}

function caFileOf({ options }: Controller): {
  volumes: JsonObject[];
  mounts: JsonObject[];
} {
  const path = options.global?.['ca-file'];
  if (!path) return { volumes: [], mounts: [] };
  return {
    volumes: [{ name: 'ca-file', hostPath: { path, type: 'File' } }],
    mounts: [{ name: 'ca-file', mountPath: path, readOnly: true }],
  };
}
