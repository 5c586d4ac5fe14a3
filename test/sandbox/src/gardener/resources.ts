import type { ResourceType } from '../kubernetes/objects';

const core = { group: 'core.gardener.cloud', version: 'v1beta1' };

export const shoots: ResourceType = {
  ...core,
  kind: 'Shoot',
  plural: 'shoots',
  namespaced: true,
};

export const readOnlyResources: ResourceType[] = [
  {
    group: '',
    version: 'v1',
    kind: 'Namespace',
    plural: 'namespaces',
    namespaced: false,
  },
  {
    group: '',
    version: 'v1',
    kind: 'ConfigMap',
    plural: 'configmaps',
    namespaced: true,
  },
  { ...core, kind: 'Project', plural: 'projects', namespaced: false },
  { ...core, kind: 'CloudProfile', plural: 'cloudprofiles', namespaced: false },
  {
    ...core,
    kind: 'NamespacedCloudProfile',
    plural: 'namespacedcloudprofiles',
    namespaced: true,
  },
  {
    ...core,
    kind: 'SecretBinding',
    plural: 'secretbindings',
    namespaced: true,
  },
  {
    group: 'security.gardener.cloud',
    version: 'v1alpha1',
    kind: 'CredentialsBinding',
    plural: 'credentialsbindings',
    namespaced: true,
  },
];
