const core = 'core.gardener.cloud';
const security = 'security.gardener.cloud';
const rbac = 'rbac.authorization.k8s.io';
const read = ['get', 'list', 'watch'];
const write = [...read, 'create', 'update', 'patch', 'delete'];

export const deletionConfirmation = 'confirmation.gardener.cloud/deletion';

/** `admin` and `viewer` are Gardener's project roles; `gardenlet` reconciles. */
export type Account = 'admin' | 'viewer' | 'gardenlet';

/** Takes any fields. */
export function openCrd(
  group: string,
  version: string,
  kind: string,
  scope: 'Namespaced' | 'Cluster' = 'Namespaced',
): object {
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
      scope,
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

const admission = 'admissionregistration.k8s.io/v1';

/** Refuses to delete a Shoot without the confirmation, as Gardener does. */
export const deletionGuard = [
  {
    apiVersion: admission,
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: 'deletion-guard' },
    spec: {
      matchConstraints: {
        resourceRules: [
          {
            apiGroups: [core],
            apiVersions: ['*'],
            operations: ['DELETE'],
            resources: ['shoots'],
          },
        ],
      },
      validations: [
        {
          expression: `oldObject.metadata.?annotations[?'${deletionConfirmation}'] == optional.of('true')`,
          message: `must have a "${deletionConfirmation}" annotation to delete`,
          reason: 'Forbidden',
        },
      ],
    },
  },
  {
    apiVersion: admission,
    kind: 'ValidatingAdmissionPolicyBinding',
    metadata: { name: 'deletion-guard' },
    spec: { policyName: 'deletion-guard', validationActions: ['Deny'] },
  },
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
  const member = (
    account: Account,
    verbs: string[],
    kubeconfigs: string[],
  ): object[] => [
    ...grant(account, 'Role', [
      {
        apiGroups: [core],
        resources: ['shoots', 'secretbindings', 'namespacedcloudprofiles'],
        verbs,
      },
      { apiGroups: [security], resources: ['credentialsbindings'], verbs },
      { apiGroups: [''], resources: ['configmaps'], verbs },
      {
        apiGroups: [core],
        resources: kubeconfigs.map(role => `shoots/${role}kubeconfig`),
        verbs: ['create'],
      },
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
    ...member('admin', write, ['admin', 'viewer']),
    ...member('viewer', read, ['viewer']),
    ...grant('gardenlet', 'ClusterRole', [
      { apiGroups: [core, security], resources: ['*'], verbs: write },
    ]),
  ];
}
