import type { JsonPrimitive } from '@backstage/types';

/** A field of install-config.yaml. That of a list stands for each of its items. */
export interface Field {
  keys?: Fields;
  /** A number or boolean written here is meant as text. */
  isText?: boolean;
  /** Digits in quotes are meant as a number. */
  isNumber?: boolean;
  /** Passed on without Slipway knowing what it does to the cluster. */
  isUnmodelled?: boolean;
  /** All that the installer takes, where the spec's schema does not say. */
  values?: string[];
  /** Why Slipway cannot honour it, unless it has the `harmless` value. */
  refusal?: string;
  harmless?: JsonPrimitive;
  /** The installer no longer has it. */
  isRemoved?: boolean;
  /** Today's name for it. */
  successor?: string;
}

type Fields = ReadonlyMap<string, Field>;

const text: Field = { isText: true };
const number: Field = { isNumber: true };
const removed: Field = { isRemoved: true };
const map = (keys: Record<string, Field>): Field => ({
  keys: new Map(Object.entries(keys)),
});
const passed = (field: Field): Field => ({ ...field, isUnmodelled: true });
const oneOf = (...values: string[]): Field => ({ isText: true, values });
const refused = (refusal: string, harmless?: JsonPrimitive): Field => ({
  refusal,
  harmless,
});

const machinePlatform = map({
  type: text,
  zones: text,
  // Any rule in the shared VPC may be aimed at a tag.
  tags: passed(text),
  secureBoot: text,
  onHostMaintenance: text,
  osDisk: map({
    diskType: text,
    diskSizeGB: number,
    encryptionKey: passed(
      map({
        kmsKey: map({
          name: text,
          keyRing: text,
          location: text,
          projectID: text,
        }),
        kmsKeyServiceAccount: text,
      }),
    ),
  }),
  confidentialCompute: refused(
    'Slipway makes no Confidential VMs.',
    'Disabled',
  ),
  osImage: refused("Machines boot from the release's own RHCOS image."),
  serviceAccount: refused(
    'Slipway makes a service account for each pool, and removes it with the cluster.',
  ),
});

const pool = map({
  name: text,
  replicas: number,
  hyperthreading: text,
  architecture: refused('Slipway makes only amd64 machines.', 'amd64'),
  platform: map({ gcp: machinePlatform }),
});

const clusterNetwork = map({
  cidr: text,
  hostPrefix: number,
  hostSubnetLength: { ...number, successor: 'hostPrefix' },
});

const mirrors = passed(map({ source: text, mirrors: text }));

export const installConfigField = map({
  apiVersion: text,
  baseDomain: text,
  sshKey: text,
  publish: text,
  credentialsMode: text,
  fips: {},
  controlPlane: pool,
  compute: pool,
  networking: map({
    networkType: text,
    machineNetwork: map({ cidr: text }),
    serviceNetwork: text,
    clusterNetwork,
    clusterNetworkMTU: passed(number),
    ovnKubernetesConfig: passed(
      map({ ipv4: map({ internalJoinSubnet: text }) }),
    ),
    type: { ...text, successor: 'networkType' },
    machineCIDR: { ...text, successor: 'machineNetwork' },
    serviceCIDR: { ...text, successor: 'serviceNetwork' },
    clusterNetworks: { ...clusterNetwork, successor: 'clusterNetwork' },
  }),
  platform: map({
    gcp: map({
      projectID: text,
      networkProjectID: text,
      region: text,
      network: text,
      controlPlaneSubnet: text,
      computeSubnet: text,
      defaultMachinePlatform: machinePlatform,
      userLabels: map({ key: text, value: text }),
      firewallRulesManagement: passed(oneOf('Managed', 'Unmanaged')),
      dns: refused("Slipway makes the cluster's own private zone."),
      userProvisionedDNS: refused('Slipway makes the DNS records.', 'Disabled'),
      userTags: refused(
        'Slipway binds no Resource Manager tags. It does set userLabels.',
      ),
      endpoint: refused("The target says where Google's APIs are."),
      serviceEndpoints: refused("The target says where Google's APIs are."),
      licenses: removed,
      createFirewallRules: removed,
      privateDNSZone: removed,
      publicDNSZone: removed,
    }),
  }),
  additionalTrustBundle: passed(text),
  additionalTrustBundlePolicy: passed(oneOf('Proxyonly', 'Always')),
  capabilities: passed(
    map({ baselineCapabilitySet: text, additionalEnabledCapabilities: text }),
  ),
  cpuPartitioningMode: passed(oneOf('None', 'AllNodes')),
  featureSet: passed(text),
  featureGates: passed(text),
  imageContentSources: mirrors,
  imageDigestSources: mirrors,
  proxy: passed(map({ httpProxy: text, httpsProxy: text, noProxy: text })),
  arbiter: refused('Slipway makes a control plane of three machines.'),
  bootstrapInPlace: refused('Slipway makes a bootstrap machine.'),
  operatorPublishingStrategy: refused(
    'On Google Cloud, the API and the applications are both public or both internal.',
  ),
});

/** The installer ignores letter case. People also write `pull_secret` and `base-domain`. */
export function looseKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, '');
}

/** The field that a key is meant to be, under its proper name. */
export function findKey(
  parent: Field | undefined,
  written: string,
): [key: string, field: Field] | undefined {
  const wanted = looseKey(written);
  return [...(parent?.keys ?? [])].find(([key]) => looseKey(key) === wanted);
}

const otherPlatforms = new Map(
  Object.entries({
    alibabacloud: 'Alibaba Cloud',
    aws: 'AWS',
    azure: 'Azure',
    baremetal: 'bare metal',
    external: 'an external platform',
    ibmcloud: 'IBM Cloud',
    libvirt: 'libvirt',
    none: 'no particular platform',
    nutanix: 'Nutanix',
    openstack: 'OpenStack',
    ovirt: 'oVirt',
    powervs: 'IBM Power Virtual Server',
    vsphere: 'vSphere',
  }),
);

/** What to say if a key below `platform` names another platform. */
export function otherPlatformMessage(key: string): string | undefined {
  const title = otherPlatforms.get(looseKey(key));
  return (
    title &&
    `This install config is for ${title} (platform.${key}). Slipway installs OpenShift only on Google Cloud (platform.gcp).`
  );
}
