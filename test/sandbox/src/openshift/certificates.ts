import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import type { KeyPair } from '../workload/types';

const crypto = webcrypto as Crypto;
const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export const dayMs = 86_400_000;

function newKeys(): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(ecdsa, true, ['sign', 'verify']);
}

function pemOf({ privateKey }: CryptoKeyPair): string {
  return KeyObject.from(privateKey as webcrypto.CryptoKey)
    .export({ type: 'pkcs8', format: 'pem' })
    .toString();
}

function lasting(endsAt: number): { notBefore: Date; notAfter: Date } {
  return {
    notBefore: new Date(Date.now() - 2 * dayMs),
    notAfter: new Date(endsAt),
  };
}

export async function newSigner(
  name: string,
  endsAt: number,
): Promise<KeyPair> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    { ...lasting(endsAt), name: `CN=${name}`, keys, signingAlgorithm: ecdsa },
    crypto,
  );
  return { cert: `${certificate.toString('pem')}\n`, key: pemOf(keys) };
}

/** A PKCS#10 request and its key, in PEM. */
export async function newRequest(
  user: string,
  group: string,
  altNames: x509.JsonGeneralNames = [],
): Promise<{ request: string; key: string }> {
  const keys = await newKeys();
  const request = await x509.Pkcs10CertificateRequestGenerator.create(
    {
      name: [{ O: [group] }, { CN: [user] }],
      keys,
      signingAlgorithm: ecdsa,
      extensions: altNames.length
        ? [new x509.SubjectAlternativeNameExtension(altNames)]
        : [],
    },
    crypto,
  );
  return { request: `${request.toString('pem')}\n`, key: pemOf(keys) };
}

export async function sign(
  signer: KeyPair,
  request: string,
  endsAt: number,
): Promise<string> {
  const { subjectName, publicKey } = new x509.Pkcs10CertificateRequest(request);
  const certificate = await x509.X509CertificateGenerator.create(
    {
      ...lasting(endsAt),
      subject: subjectName,
      issuer: new x509.X509Certificate(signer.cert).subjectName,
      publicKey,
      signingAlgorithm: ecdsa,
      signingKey: await crypto.subtle.importKey(
        'pkcs8',
        createPrivateKey(signer.key).export({ type: 'pkcs8', format: 'der' }),
        ecdsa,
        false,
        ['sign'],
      ),
    },
    crypto,
  );
  return `${certificate.toString('pem')}\n`;
}
