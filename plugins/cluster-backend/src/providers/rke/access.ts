import { ConflictError } from '@backstage/errors';
import type { Access, AccessRequest } from '@slipway/plugin-cluster-common';
import { generate } from 'selfsigned';
import { parse } from 'yaml';
import { z } from 'zod';
import type { TargetRecords } from '../records';
import { writeYaml } from '../shared/yaml';
import { readAuthority, secretNames } from './stored';

/** The API server's clock may be behind the portal's. */
const skewMs = 5 * 60_000;

const kubeconfigSchema = z.object({
  clusters: z.array(z.object({ cluster: z.object({ server: z.string() }) })),
});

/** A client certificate that the cluster's own authority signs. RKE's, which lasts ten years, never leaves. */
export async function issueKubeconfig(
  records: TargetRecords,
  { name, externalId }: { name: string; externalId: string },
  { role, expirationSeconds }: Required<AccessRequest>,
): Promise<Access> {
  if (role !== 'admin') {
    throw new ConflictError(
      "An RKE cluster has no viewer's kubeconfig: its etcd takes every certificate that its API server does. Ask for an administrator's.",
    );
  }
  const cluster = await records.find(name);
  if (cluster?.id !== externalId) {
    throw new ConflictError(`The cluster ${name} is no longer there.`);
  }
  const stored = await cluster.secrets.get(secretNames.kubeconfig);
  const ca = await readAuthority(cluster.secrets);
  if (!stored || !ca) {
    throw new ConflictError(
      `The cluster ${name} has no API server yet. Try again when it has been created.`,
    );
  }

  const { server } = kubeconfigSchema.parse(parse(stored)).clusters[0].cluster;
  const expiresAt = new Date(Date.now() + expirationSeconds * 1000);
  expiresAt.setMilliseconds(0);
  const client = await generate(
    [
      { name: 'commonName', value: 'slipway-admin' },
      { name: 'organizationName', value: 'system:masters' },
    ],
    {
      ca,
      algorithm: 'sha256',
      notBeforeDate: new Date(Date.now() - skewMs),
      notAfterDate: expiresAt,
      extensions: [{ name: 'extKeyUsage', clientAuth: true }],
    },
  );
  const encode = (pem: string): string => Buffer.from(pem).toString('base64');
  const user = {
    'client-certificate-data': encode(client.cert),
    'client-key-data': encode(client.private),
  };
  const kubeconfig = writeYaml({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [
      {
        name,
        cluster: { server, 'certificate-authority-data': encode(ca.cert) },
      },
    ],
    users: [{ name, user }],
  });
  return { kubeconfig, expiresAt: expiresAt.toISOString() };
}
