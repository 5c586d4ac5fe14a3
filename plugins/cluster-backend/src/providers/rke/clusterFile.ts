import type { JsonObject } from '@backstage/types';
import { cloudProviderKindOf } from '@slipway/plugin-cluster-common/internal';
import { compact, get, mergeWith, omit } from 'lodash';
import type { SignIn } from '../../connectors/openstack';
import {
  controllerManifests,
  controllerSecret,
  rkeCloudProvider,
  writeManifests,
} from '../shared/openstack/cloudProvider';
import type { Instance, Machine } from '../shared/openstack/machines';
import { optionsOf, versionOf } from './spec';
import type { Applied } from './stored';

/** In the folder where `rke` runs. It derives the second and third from the first. */
export const fileNames = {
  config: 'cluster.yml',
  state: 'cluster.rkestate',
  kubeconfig: 'kube_config_cluster.yml',
  sshKey: 'ssh_key',
} as const;

export interface ClusterFileInput {
  name: string;
  spec: JsonObject;
  machines: (Instance & Partial<Machine>)[];
  sshUser: string;
  /** Left out for a plan or an export. */
  signIn?: SignIn;
  applied?: Applied;
  /** An adopted cluster's other settings. Such a cluster keeps its own cloud controller. */
  inherited?: JsonObject;
}

export function clusterFileOf(input: ClusterFileInput): JsonObject {
  const { name, spec, machines, signIn, inherited } = input;
  const kind = cloudProviderKindOf(versionOf(spec));
  const settings = mergeWith(
    {},
    inherited,
    omit(spec, 'machines', 'cloud_provider', 'addons'),
    (_, value) => (Array.isArray(value) ? value : undefined),
  );
  const addons = compact([
    kind === 'external' && !inherited && controllerOf(input),
    inherited?.addons,
    spec.addons,
  ]).join('\n---\n');
  return {
    cluster_name: name,
    nodes: machines.map(machine => nodeOf(machine, input)),
    ssh_key_path: fileNames.sshKey,
    ...settings,
    cloud_provider: rkeCloudProvider(
      { options: optionsOf(spec), signIn },
      kind,
    ),
    ...(addons && { addons }),
  };
}

function nodeOf(
  { name, roles, address, floatingAddress }: Instance & Partial<Machine>,
  { sshUser, applied }: ClusterFileInput,
): JsonObject {
  // RKE knows a node by its address, and would rebuild one that changed to its other address.
  const known = applied?.nodes.find(
    node =>
      node.hostnameOverride === name &&
      [address, floatingAddress].includes(node.address),
  );
  return {
    address: known?.address ?? floatingAddress ?? address ?? '',
    internal_address: (known ? known.internalAddress : address) ?? '',
    hostname_override: name,
    user: sshUser,
    role: roles,
  };
}

function controllerOf({ name, spec, signIn }: ClusterFileInput): string {
  const options = optionsOf(spec);
  const podCidr = get(spec, 'services.kube-controller.cluster_cidr');
  return writeManifests([
    controllerSecret({ options, signIn }),
    ...controllerManifests({
      clusterName: name,
      kubernetesVersion: versionOf(spec),
      options,
      podCidr: podCidr ? `${podCidr}` : undefined,
    }),
  ]);
}
