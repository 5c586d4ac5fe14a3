const core = 'core.gardener.cloud';
const security = 'security.gardener.cloud';
const rbac = 'rbac.authorization.k8s.io';
const read = ['get', 'list', 'watch'];
const write = [...read, 'create', 'update', 'patch', 'delete'];

/** `admin` and `viewer` are Gardener's project roles; `gardenlet` reconciles. */
export type Account = 'admin' | 'viewer' | 'gardenlet';

function openCrd(group: string, version: string, kind: string): object {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}

export const bindingCrds = [
  openCrd(core, 'v1beta1', 'SecretBinding'),
  openCrd(security, 'v1alpha1', 'CredentialsBinding'),
];

/** A service account for each role, with no more rights than Gardener gives. */
export function accountObjects(project: string, namespace: string): object[] {
  const grant = (
    account: Account,
    kind: 'Role' | 'ClusterRole',
    rules: object[],
  ): object[] => {
    const name = `garden-${account}`;
    const metadata = { name, ...(kind === 'Role' && { namespace }) };
    return [
      { apiVersion: `${rbac}/v1`, kind, metadata, rules },
      {
        apiVersion: `${rbac}/v1`,
        kind: `${kind}Binding`,
        metadata,
        roleRef: { apiGroup: rbac, kind, name },
        subjects: [{ kind: 'ServiceAccount', name: account, namespace }],
      },
    ];
  };
  const member = (account: Account, verbs: string[]): object[] => [
    ...grant(account, 'Role', [
      {
        apiGroups: [core],
        resources: ['shoots', 'secretbindings', 'namespacedcloudprofiles'],
        verbs,
      },
      { apiGroups: [security], resources: ['credentialsbindings'], verbs },
    ]),
    ...grant(account, 'ClusterRole', [
      { apiGroups: [core], resources: ['cloudprofiles'], verbs: read },
      {
        apiGroups: [core],
        resources: ['projects'],
        resourceNames: [project],
        verbs: ['get'],
      },
      {
        apiGroups: [''],
        resources: ['namespaces'],
        resourceNames: [namespace],
        verbs: ['get'],
      },
    ]),
  ];

  return [
    ...['admin', 'viewer', 'gardenlet'].map(name => ({
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name, namespace },
    })),
    ...member('admin', write),
    ...member('viewer', read),
    ...grant('gardenlet', 'ClusterRole', [
      { apiGroups: [core], resources: ['*'], verbs: write },
    ]),
  ];
}
