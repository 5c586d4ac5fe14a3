import type { Rule } from '../kubernetes/access';
import type { Project } from './landscape/projects';
import { controllerUser } from './types';

const core = ['core.gardener.cloud'];
const read = ['get', 'list', 'watch'];
const write = ['create', 'update', 'patch', 'delete', 'deletecollection'];

export function accountOf(
  { namespace }: Project,
  role: 'admin' | 'viewer',
): string {
  return `system:serviceaccount:${namespace}:stand-in-${role}`;
}

export function rulesOf(project: Project, user: string): Rule[] {
  if (user === controllerUser)
    return [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
  const { name, namespace } = project;
  const verbs =
    user === accountOf(project, 'admin') ? [...read, ...write] : read;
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
    {
      namespace,
      apiGroups: core,
      resources: ['shoots', 'secretbindings', 'namespacedcloudprofiles'],
      verbs,
    },
    {
      namespace,
      apiGroups: ['security.gardener.cloud'],
      resources: ['credentialsbindings'],
      verbs,
    },
  ];
}
