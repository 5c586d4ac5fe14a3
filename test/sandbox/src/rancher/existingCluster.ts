import { stringify } from 'yaml';
import {
  apiVersionOf,
  type ApiObject,
  type ResourceType,
} from '../kubernetes/objects';
import { clusters, configs, namespace, releases, secrets } from './types';

function objectOf(type: ResourceType, name: string, fields: object): ApiObject {
  return {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata: { name, namespace, generation: 1 },
    ...fields,
  };
}

/** A cluster as people make them by hand, with the password in its manifest and its machine config. */
export function existingCluster(password: string): ApiObject[] {
  const chart = {
    apiVersion: 'helm.cattle.io/v1',
    kind: 'HelmChart',
    metadata: { name: 'openstack', namespace: 'kube-system' },
    spec: {
      chart: 'openstack-cloud-controller-manager',
      valuesContent: stringify({ cloudConfig: { global: { password } } }),
    },
  };
  const pool = {
    name: 'all',
    quantity: 1,
    controlPlaneRole: true,
    etcdRole: true,
    workerRole: true,
    labels: { tier: 'tools' },
    machineConfigRef: { kind: configs.kind, name: 'nc-tools-all' },
  };
  return [
    objectOf(secrets, 'cc-tools', {
      data: {
        'openstackcredentialConfig-password':
          Buffer.from(password).toString('base64'),
      },
    }),
    objectOf(configs, 'nc-tools-all', {
      flavorId: '4',
      imageName: 'ubuntu-22.04',
      netName: 'nodes',
      password,
    }),
    objectOf(clusters, 'tools', {
      spec: {
        kubernetesVersion: releases.at(-1),
        cloudCredentialSecretName: 'cc-tools',
        localClusterAuthEndpoint: {},
        rkeConfig: {
          machineGlobalConfig: {
            cni: 'calico',
            'cloud-provider-name': 'external',
          },
          chartValues: { 'rke2-calico': {}, backup: { key: password } },
          additionalManifest: stringify(chart),
          machinePools: [pool],
        },
      },
    }),
  ];
}
