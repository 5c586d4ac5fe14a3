import { ConflictError } from '@backstage/errors';
import { Pkcs10CertificateRequestGenerator } from '@peculiar/x509';
import type { Access, AccessRequest } from '@slipway/plugin-cluster-common';
import { KeyObject, randomUUID, X509Certificate } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { TargetRecords } from '../../records';
import { endpointOf } from '../../shared/workload';
import {
  approve,
  collection,
  requestSchema,
} from '../../shared/workload/servingRequests';
import { writeYaml } from '../../shared/yaml';
import { apiOf, readInstallation } from '../installer';

/** OpenShift binds them to `cluster-admin` and `cluster-reader`. */
const groups = {
  admin: 'system:cluster-admins',
  viewer: 'system:cluster-readers',
};

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const signingPausesMs = [0, 50, 150, 300, 500, 1000, 2000, 3000, 3000];
/** The cluster's clock may be ahead of the portal's. */
const skewMs = 5 * 60_000;

const issuedSchema = z.object({
  status: z.object({ certificate: z.base64().optional() }).optional(),
});

/**
 * A client certificate that the cluster itself signs, in the user's name, so
 * that its audit log tells who acted. The installer's own never leaves.
 */
export async function issueKubeconfig(
  records: Pick<TargetRecords, 'find'>,
  { name, externalId }: { name: string; externalId: string },
  { role, expirationSeconds }: Required<AccessRequest>,
  user: string,
): Promise<Access> {
  const cluster = await records.find(name);
  if (cluster?.id !== externalId) {
    throw new ConflictError(`The cluster ${name} is no longer there.`);
  }
  const installation = await readInstallation(cluster.secrets);
  if (!installation?.isBootstrapped) {
    throw new ConflictError(
      `The cluster ${name} has no API server yet. Try again when it has been created.`,
    );
  }

  const keys = await crypto.subtle.generateKey(algorithm, true, ['sign']);
  const request = await Pkcs10CertificateRequestGenerator.create({
    name: [{ O: [groups[role]] }, { CN: [`slipway:${user}`] }],
    keys,
    signingAlgorithm: algorithm,
  });
  const certificate = await haveSigned(
    apiOf(installation),
    `${request.toString('pem')}\n`,
    expirationSeconds,
  );
  const expiresAt = new Date(new X509Certificate(atob(certificate)).validTo);
  if (expiresAt.getTime() > Date.now() + expirationSeconds * 1000 + skewMs) {
    throw new ConflictError(
      `The cluster ${name} signed a certificate that lasts longer than was asked, so Slipway does not hand it out.`,
    );
  }

  const { server, tls } = endpointOf(installation.kubeconfig, 'any');
  const key = KeyObject.from(keys.privateKey).export({
    type: 'pkcs8',
    format: 'pem',
  });
  const credentials = {
    'client-certificate-data': certificate,
    'client-key-data': btoa(key.toString()),
  };
  const authority = tls.ca?.toString('base64');
  const kubeconfig = writeYaml({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [
      { name, cluster: { server, 'certificate-authority-data': authority } },
    ],
    users: [{ name, user: credentials }],
  });
  return { kubeconfig, expiresAt: expiresAt.toISOString() };
}

/** Resolves to the certificate in base64. */
async function haveSigned(
  api: UntrustedApi,
  pem: string,
  expirationSeconds: number,
): Promise<string> {
  const name = `slipway-access-${randomUUID()}`;
  const path = `${collection}/${name}`;
  const request = btoa(pem);
  await api.write({
    method: 'POST',
    path: collection,
    body: {
      apiVersion: 'certificates.k8s.io/v1',
      kind: 'CertificateSigningRequest',
      metadata: { name },
      spec: {
        request,
        signerName: 'kubernetes.io/kube-apiserver-client',
        usages: ['digital signature', 'client auth'],
        expirationSeconds,
      },
    },
  });
  const filed = await api.get(path, requestSchema);
  if (filed.spec.request !== request) {
    throw new ConflictError("Somebody replaced Slipway's request. Try again.");
  }
  await approve(api, filed, 'An owner of the cluster asked for access.');
  for (const pauseMs of signingPausesMs) {
    await sleep(pauseMs);
    const { status } = await api.get(path, issuedSchema);
    if (status?.certificate) return status.certificate;
  }
  throw new TargetUnavailableError(
    `${api.server} did not sign the certificate. Its kube-controller-manager may be down.`,
  );
}
