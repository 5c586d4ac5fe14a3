import { mapValues, range, sampleSize, sumBy } from 'lodash';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { Exit } from './Exit';
import { zonesOf } from './infrastructure';
import type { Cloud, Files, Run } from './types';

export const stateFile = '.openshift_install_state.json';

const poolSchema = z.object({ replicas: z.int().default(3) });

export const installConfigSchema = z.object({
  apiVersion: z.literal('v1'),
  metadata: z.object({ name: z.string() }),
  baseDomain: z.string(),
  pullSecret: z.string().regex(/^\{"auths":/),
  publish: z.enum(['External', 'Internal']).default('External'),
  credentialsMode: z.enum(['Mint', 'Passthrough', 'Manual']).optional(),
  controlPlane: poolSchema.prefault({}),
  compute: z.array(poolSchema).prefault([{}]),
  platform: z.object({
    gcp: z.object({
      projectID: z.string(),
      region: z.string(),
      networkProjectID: z.string().optional(),
      network: z.string(),
      controlPlaneSubnet: z.string(),
      computeSubnet: z.string(),
    }),
  }),
});

type InstallConfig = z.infer<typeof installConfigSchema>;

function refuse(cause: string): Exit {
  return new Exit(3, `failed to create install config: ${cause}`);
}

function readConfig(gcp: Cloud, { files, key }: Run): InstallConfig {
  if (!key) throw new Exit(1, 'failed to load credentials: EOF');
  const parsed = installConfigSchema.safeParse(
    parse(files['install-config.yaml'] ?? '', { version: '1.1' }),
  );
  if (!parsed.success) throw refuse(z.prettifyError(parsed.error));
  const { platform, credentialsMode, publish, baseDomain } = parsed.data;
  if (platform.gcp.networkProjectID && (credentialsMode ?? 'Mint') === 'Mint') {
    throw refuse('credentialsMode: a shared VPC needs Passthrough or Manual');
  }
  const dnsName = baseDomain.replace(/\.?$/, '.');
  if (
    publish === 'External' &&
    !zonesOf(gcp, platform.gcp.projectID).some(
      zone => zone.dnsName === dnsName && zone.visibility !== 'private',
    )
  ) {
    throw refuse('baseDomain: no matching public DNS Zone found');
  }
  return parsed.data;
}

function infraIdOf(name: string): string {
  const stem = name.replaceAll('.', '-').slice(0, 21).replace(/-+$/, '');
  return `${stem}-${sampleSize([...'bcdfghjklmnpqrstvwxz2456789'], 5).join('')}`;
}

/** The folder after `create manifests`: the files that an install on one's own machines has to edit. */
export function createManifests(gcp: Cloud, run: Run): Files {
  const config = readConfig(gcp, run);
  const { projectID, networkProjectID, computeSubnet } = config.platform.gcp;
  const id = infraIdOf(config.metadata.name);
  const isPublic = config.publish === 'External';
  const object = (group: string, kind: string, rest: object): object => ({
    apiVersion: group ? `${group}.openshift.io/v1` : 'v1',
    kind,
    metadata: { name: 'cluster' },
    ...rest,
  });
  const cloudConfig = `[global]
project-id      = ${projectID}
node-tags       = ${id}-master
node-tags       = ${id}-worker
subnetwork-name = ${computeSubnet}
${networkProjectID ? `network-project-id = ${networkProjectID}\n` : ''}`;

  const manifests: Record<string, object> = {
    'manifests/cluster-scheduler-02-config.yml': object('config', 'Scheduler', {
      spec: { mastersSchedulable: sumBy(config.compute, 'replicas') === 0 },
    }),
    'manifests/cluster-dns-02-config.yml': object('config', 'DNS', {
      spec: {
        baseDomain: `${config.metadata.name}.${config.baseDomain}`,
        privateZone: { id: `${id}-private-zone` },
        ...(isPublic && { publicZone: { id: 'public' } }),
      },
    }),
    'manifests/cloud-provider-config.yaml': object('', 'ConfigMap', {
      data: { config: cloudConfig },
    }),
    'openshift/99_cloud-creds-secret.yaml': object('', 'Secret', {
      data: { 'service_account.json': btoa(run.key ?? '') },
    }),
    'openshift/99_openshift-machine-api_master-control-plane-machine-set.yaml':
      object('machine', 'ControlPlaneMachineSet', {}),
    'openshift/99_openshift-cluster-api_worker-machineset-0.yaml': object(
      'machine',
      'MachineSet',
      {},
    ),
  };
  for (const index of range(config.controlPlane.replicas)) {
    const name = `99_openshift-cluster-api_master-machines-${index}.yaml`;
    manifests[`openshift/${name}`] = object('machine', 'Machine', {});
  }
  if (!isPublic) {
    manifests['manifests/cluster-ingress-default-ingresscontroller.yaml'] =
      object('operator', 'IngressController', {
        metadata: { name: 'default', namespace: 'openshift-ingress-operator' },
        spec: {
          endpointPublishingStrategy: {
            type: 'LoadBalancerService',
            loadBalancer: { scope: 'Internal' },
          },
        },
      });
  }
  return {
    ...mapValues(manifests, manifest => stringify(manifest)),
    [stateFile]: JSON.stringify({ id, config }),
  };
}
