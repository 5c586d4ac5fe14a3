import type { ApiObject } from '../../kubernetes/objects';
import { coreApiVersion, type Binding, type Generation } from '../types';
import { newerProfiles } from './newerProfiles';
import { olderProfiles } from './olderProfiles';
import { projects } from './projects';

function secretBinding(namespace: string, name: string, type: string): Binding {
  return {
    apiVersion: coreApiVersion,
    kind: 'SecretBinding',
    metadata: { name, namespace },
    provider: { type },
    secretRef: { name, namespace },
  };
}

function credentialsBinding(
  namespace: string,
  name: string,
  type: string,
): Binding {
  return {
    apiVersion: 'security.gardener.cloud/v1alpha1',
    kind: 'CredentialsBinding',
    metadata: { name, namespace },
    provider: { type },
    credentialsRef: { apiVersion: 'v1', kind: 'Secret', name, namespace },
  };
}

/** Everything that a garden holds before its first Shoot, the Namespace first. */
export function gardenObjects(
  generation: Generation,
  { dualApproval }: { dualApproval?: boolean } = {},
): ApiObject[] {
  const { name, namespace } = projects[generation];
  return [
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: {
        name: namespace,
        labels: {
          'gardener.cloud/role': 'project',
          'project.gardener.cloud/name': name,
        },
      },
    },
    {
      apiVersion: coreApiVersion,
      kind: 'Project',
      metadata: { name },
      spec: {
        namespace,
        description: `A stand-in for Gardener ${generation}. Its clusters do not exist.`,
        ...(dualApproval && {
          dualApprovalForDeletion: [
            { resource: 'shoots', selector: {}, includeServiceAccounts: true },
          ],
        }),
      },
    },
    secretBinding(namespace, 'my-openstack-secret', 'openstack'),
    credentialsBinding(namespace, 'my-openstack-secret', 'openstack'),
    ...(generation === 'v1.107'
      ? olderProfiles()
      : [
          ...newerProfiles(namespace),
          ...['aws', 'azure', 'gcp'].map(type =>
            credentialsBinding(namespace, `core-${type}`, type),
          ),
        ]),
  ];
}
