import {
  createPrivateKey,
  KeyObject,
  webcrypto,
  X509Certificate,
} from 'node:crypto';
import * as x509 from '@peculiar/x509';
import type { KeyPair } from '../workload/types';

const crypto = webcrypto as Crypto;
const rsa = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};
// For the leaves, since such a key takes no time to make.
const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const dayMs = 86_400_000;

function newKeys(algorithm: typeof rsa | typeof ecdsa): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
}

function validity(): { notBefore: Date; notAfter: Date } {
  return {
    notBefore: new Date(Date.now() - dayMs),
    notAfter: new Date(Date.now() + 3650 * dayMs),
  };
}

function pairOf(
  certificate: x509.X509Certificate,
  { privateKey }: CryptoKeyPair,
): KeyPair {
  const key = KeyObject.from(privateKey as webcrypto.CryptoKey);
  return {
    cert: `${certificate.toString('pem')}\n`,
    key: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}

export async function newAuthority(name: string): Promise<KeyPair> {
  const keys = await newKeys(rsa);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned(
    {
      ...validity(),
      name,
      keys,
      serialNumber: '01',
      signingAlgorithm: rsa,
      extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
    },
    crypto,
  );
  return pairOf(certificate, keys);
}

/** Throws unless the certificate is a CA's, and the key is its key. */
export function checkAuthority({ cert, key }: KeyPair): void {
  const certificate = new X509Certificate(cert);
  if (!certificate.ca || !certificate.checkPrivateKey(createPrivateKey(key)))
    throw new Error('The delivered certificate and key are not a CA.');
}

async function issue(
  ca: KeyPair,
  subject: string,
  extensions: x509.Extension[],
): Promise<KeyPair> {
  const keys = await newKeys(ecdsa);
  const signingKey = await crypto.subtle.importKey(
    'pkcs8',
    createPrivateKey(ca.key).export({ type: 'pkcs8', format: 'der' }),
    rsa,
    false,
    ['sign'],
  );
  const certificate = await x509.X509CertificateGenerator.create(
    {
      ...validity(),
      subject,
      issuer: new x509.X509Certificate(ca.cert).subjectName,
      publicKey: keys.publicKey,
      signingKey,
      signingAlgorithm: rsa,
      extensions,
    },
    crypto,
  );
  return pairOf(certificate, keys);
}

export function servingCertificate(ca: KeyPair): Promise<KeyPair> {
  return issue(ca, 'CN=kube-apiserver', [
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    new x509.SubjectAlternativeNameExtension([
      { type: 'ip', value: '127.0.0.1' },
    ]),
  ]);
}

export function adminCertificate(ca: KeyPair): Promise<KeyPair> {
  return issue(ca, 'O=system:masters, CN=kube-admin', [
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth]),
  ]);
}

/** In PEM, as a kubelet asks for its serving certificate. */
export async function servingRequest(
  name: string,
  address: string,
): Promise<string> {
  const request = await x509.Pkcs10CertificateRequestGenerator.create(
    {
      name: [{ O: ['system:nodes'] }, { CN: [`system:node:${name}`] }],
      keys: await newKeys(ecdsa),
      signingAlgorithm: ecdsa,
      extensions: [
        new x509.SubjectAlternativeNameExtension([
          { type: 'dns', value: name },
          { type: 'ip', value: address },
        ]),
      ],
    },
    crypto,
  );
  return `${request.toString('pem')}\n`;
}
