import type { Rule } from '../kubernetes/access';
import type { Project } from './landscape/projects';
import { controllerUser } from './types';

const core = ['core.gardener.cloud'];
const read = ['get', 'list', 'watch'];
const write = ['create', 'update', 'patch', 'delete', 'deletecollection'];

/** `colleague` is a second admin. */
export type Member = 'admin' | 'colleague' | 'viewer';

export function accountOf({ namespace }: Project, member: Member): string {
  return `system:serviceaccount:${namespace}:stand-in-${member}`;
}

export function rulesOf(project: Project, user: string): Rule[] {
  if (user === controllerUser)
    return [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
  const { name, namespace } = project;
  const viewer = user === accountOf(project, 'viewer');
  const verbs = viewer ? read : [...read, ...write];
  return [
    {
      apiGroups: ['authorization.k8s.io'],
      resources: ['selfsubjectaccessreviews', 'selfsubjectrulesreviews'],
      verbs: ['create'],
    },
    { apiGroups: core, resources: ['cloudprofiles'], verbs: read },
    {
      apiGroups: core,
      resources: ['projects'],
      resourceNames: [name],
      verbs: ['get'],
    },
    {
      apiGroups: [''],
      resources: ['namespaces'],
      resourceNames: [namespace],
      verbs: ['get'],
    },
    { namespace, apiGroups: [''], resources: ['configmaps'], verbs: read },
    {
      namespace,
      apiGroups: core,
      resources: ['shoots', 'secretbindings', 'namespacedcloudprofiles'],
      verbs,
    },
    {
      namespace,
      apiGroups: core,
      resources: [
        'shoots/viewerkubeconfig',
        ...(viewer ? [] : ['shoots/adminkubeconfig']),
      ],
      verbs: ['create'],
    },
    {
      namespace,
      apiGroups: ['security.gardener.cloud'],
      resources: ['credentialsbindings'],
      verbs,
    },
  ];
}
