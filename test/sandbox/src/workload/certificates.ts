import { createPrivateKey } from 'node:crypto';
import { generate } from 'selfsigned';
import type { DataFolder } from '../kubernetes/DataFolder';
import type { KeyPair } from './types';

export type Certificates = Record<'ca' | 'server' | 'admin', KeyPair>;

type Options = NonNullable<Parameters<typeof generate>[1]>;

const dayMs = 86_400_000;

async function issue(
  subject: Record<string, string>,
  options: Options,
): Promise<KeyPair> {
  const pems = await generate(
    Object.entries(subject).map(([name, value]) => ({ name, value })),
    {
      algorithm: 'sha256',
      notBeforeDate: new Date(Date.now() - dayMs),
      notAfterDate: new Date(Date.now() + 3650 * dayMs),
      ...options,
    },
  );
  const key = createPrivateKey(pems.private);
  return {
    cert: pems.cert,
    key: key.export({ type: 'pkcs1', format: 'pem' }).toString(),
  };
}

async function issueAll(): Promise<Certificates> {
  const ca = await issue(
    { commonName: 'kube-ca' },
    {
      extensions: [
        { name: 'basicConstraints', cA: true, critical: true },
        { name: 'keyUsage', keyCertSign: true, critical: true },
      ],
    },
  );
  const [server, admin] = await Promise.all([
    issue(
      { commonName: 'kube-apiserver' },
      {
        ca,
        extensions: [
          { name: 'extKeyUsage', serverAuth: true },
          { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
        ],
      },
    ),
    issue(
      { commonName: 'kube-admin', organizationName: 'system:masters' },
      { ca, extensions: [{ name: 'extKeyUsage', clientAuth: true }] },
    ),
  ]);
  return { ca, server, admin };
}

/** Kept in the folder, so that a kubeconfig outlives a restart. */
export async function loadCertificates(
  folder?: DataFolder,
): Promise<Certificates> {
  const certificates =
    folder?.read<Certificates>('certificates') ?? (await issueAll());
  folder?.write('certificates', certificates);
  return certificates;
}
