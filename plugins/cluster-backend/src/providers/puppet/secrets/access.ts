import { ConflictError } from '@backstage/errors';
import type { Access, AccessRequest } from '@slipway/plugin-cluster-common';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { TargetContext } from '../../provider';
import { faultOf } from '../../shared/workload';
import { writeYaml } from '../../shared/yaml';
import { issueClientCertificate } from './certificates';
import { clusterApiOf } from './clusterApi';
import { readSecrets } from './generated';

/** Not `system:masters`, whose rights no RBAC rule can take away: these end with their binding. */
const grants = {
  admin: { group: 'slipway:admins', clusterRole: 'cluster-admin' },
  viewer: { group: 'slipway:viewers', clusterRole: 'view' },
};

const rbac = 'rbac.authorization.k8s.io';

/** A short-lived certificate in the user's name, so that the cluster's audit log tells people apart. */
export async function issueKubeconfig(
  { records, allowedServers, readOnly }: TargetContext,
  { name, externalId }: { name: string; externalId: string },
  { role, expirationSeconds }: Required<AccessRequest>,
  user: string,
): Promise<Access> {
  if (readOnly) throw new ConflictError('This target is read-only.');
  const cluster = await records.find(name);
  if (cluster?.id !== externalId) {
    throw new ConflictError(`The cluster ${name} is no longer there.`);
  }
  const generated = await readSecrets(cluster.secrets);
  if (!generated) {
    throw new ConflictError(
      `Slipway does not hold the certificate authority of ${name}, so it cannot sign a kubeconfig. For an adopted cluster, ask whoever built it.`,
    );
  }

  let server: string;
  try {
    const api = (await clusterApiOf(cluster, { allowedServers }))!;
    await bind(api, grants[role]);
    server = api.server;
  } catch (failure) {
    throw new ConflictError(
      `The cluster ${name} cannot give a kubeconfig yet. ${faultOf(failure)}`,
    );
  }

  const expiresAt = new Date(Date.now() + expirationSeconds * 1000);
  expiresAt.setMilliseconds(0);
  const { cert, key } = await issueClientCertificate(generated.ca, {
    user,
    group: grants[role].group,
    expiresAt,
  });
  const authority = { 'certificate-authority-data': btoa(generated.ca.cert) };
  const credentials = {
    'client-certificate-data': btoa(cert),
    'client-key-data': btoa(key),
  };
  const kubeconfig = writeYaml({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server, ...authority } }],
    users: [{ name, user: credentials }],
  });
  return { kubeconfig, expiresAt: expiresAt.toISOString() };
}

/** A binding that is there stays as it is, so that one emptied to revoke access stays empty. */
async function bind(
  api: UntrustedApi,
  { group, clusterRole }: { group: string; clusterRole: string },
): Promise<void> {
  await api.write({
    method: 'POST',
    path: `/apis/${rbac}/v1/clusterrolebindings`,
    body: {
      apiVersion: `${rbac}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: group },
      roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: clusterRole },
      subjects: [{ apiGroup: rbac, kind: 'Group', name: group }],
    },
    expected: [409],
  });
}
