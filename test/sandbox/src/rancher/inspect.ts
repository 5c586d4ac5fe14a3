import { get } from 'lodash';
import { parse, parseAllDocuments } from 'yaml';
import {
  releases,
  type Cluster,
  type MachineConfig,
  type Secret,
} from './types';

export interface Namespace {
  secrets: Secret[];
  configs: MachineConfig[];
}

export function named<Item extends Secret | MachineConfig>(
  items: Item[],
  name?: string,
): Item | undefined {
  return items.find(({ metadata }) => metadata.name === name);
}

function valueOf(secret: Secret | undefined, key: string): string {
  return Buffer.from(secret?.data?.[key] ?? '', 'base64').toString();
}

/** Why the node driver can neither make nor delete a server. */
export function credentialFault(
  { spec }: Cluster,
  { secrets }: Namespace,
  password: string,
): string | undefined {
  const secret = named(secrets, spec.cloudCredentialSecretName);
  if (!secret) return `secrets "${spec.cloudCredentialSecretName}" not found`;
  return valueOf(secret, 'openstackcredentialConfig-password') === password
    ? undefined
    : 'Authentication failed';
}

/** What Rancher would wait for. */
export function missingPart(
  { spec }: Cluster,
  { configs }: Namespace,
): string | undefined {
  const pools = spec.rkeConfig?.machinePools ?? [];
  const lacking = pools.find(
    pool => !named(configs, pool.machineConfigRef.name),
  );
  if (lacking)
    return `openstackconfigs "${lacking.machineConfigRef.name}" not found`;
  if (!releases.includes(spec.kubernetesVersion ?? ''))
    return `no release data for ${spec.kubernetesVersion}`;
  const hasEveryRole = (
    ['controlPlaneRole', 'etcdRole', 'workerRole'] as const
  ).every(role => pools.some(pool => pool[role] && pool.quantity !== 0));
  return hasEveryRole
    ? undefined
    : 'waiting for a control plane, an etcd and a worker node';
}

/** Whether RKE2 would be given the controller's chart, and the Secret that the chart reads. */
export function hasCloudController(
  { metadata, spec }: Cluster,
  { secrets }: Namespace,
): boolean {
  const files = (spec.rkeConfig?.machineSelectorFiles ?? [])
    .flatMap(({ fileSources = [] }) => fileSources)
    .flatMap(({ secret: source }) => {
      const secret = named(secrets, source?.name);
      const allowed =
        secret?.metadata.annotations?.[
          'rke.cattle.io/object-authorized-for-clusters'
        ];
      if (!allowed?.split(',').includes(metadata.name)) return [];
      return (source?.items ?? [])
        .filter(({ path }) =>
          path.startsWith('/var/lib/rancher/rke2/server/manifests/'),
        )
        .map(({ key }) => valueOf(secret, key));
    });
  const objects = [spec.rkeConfig?.additionalManifest ?? '', ...files].flatMap(
    text => parseAllDocuments(text).map(document => document.toJS()),
  );
  const chart = objects.find(
    object =>
      get(object, 'spec.chart') === 'openstack-cloud-controller-manager',
  );
  if (!chart) return false;
  const { secret, cloudConfig } = parse(chart.spec.valuesContent ?? '') ?? {};
  if (secret?.create !== false) return Boolean(cloudConfig?.global);
  return objects.some(
    object =>
      object?.kind === 'Secret' &&
      object.metadata.name === secret.name &&
      /^(password|application-credential-secret) = /m.test(
        object.stringData?.['cloud.conf'] ?? '',
      ),
  );
}
