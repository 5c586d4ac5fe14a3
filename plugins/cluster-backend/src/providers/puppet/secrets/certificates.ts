import {
  BasicConstraintsExtension,
  ExtendedKeyUsage,
  ExtendedKeyUsageExtension,
  KeyUsageFlags,
  KeyUsagesExtension,
  Name,
  PemConverter,
  SubjectKeyIdentifierExtension,
  X509Certificate,
  X509CertificateGenerator,
} from '@peculiar/x509';

/** Both in PEM, the key as unencrypted PKCS#8. */
export interface KeyPair {
  cert: string;
  key: string;
}

const rsa = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};

/** Made in no time, which counts for a key that serves one look at a cluster. */
const ecdsa = { name: 'ECDSA', namedCurve: 'P-256' };

const dayMs = 86_400_000;

/** As long as the module's own. */
const authorityLifeMs = 10_000 * dayMs;

/** The hosts' clocks may be behind the portal's. */
const skewMs = 5 * 60_000;

function generateKeys(
  algorithm: typeof rsa | typeof ecdsa,
): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
}

async function pemOf({ privateKey }: CryptoKeyPair): Promise<string> {
  const der = await crypto.subtle.exportKey('pkcs8', privateKey);
  return `${PemConverter.encode(der, 'PRIVATE KEY')}\n`;
}

export async function generateRsaKey(): Promise<string> {
  return pemOf(await generateKeys(rsa));
}

/** Self-signed: under an intermediate, the module would reissue its certificates on every run. */
export async function generateAuthority(commonName: string): Promise<KeyPair> {
  const keys = await generateKeys(rsa);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: [{ CN: [commonName] }],
    keys,
    signingAlgorithm: rsa,
    notBefore: new Date(Date.now() - dayMs),
    notAfter: new Date(Date.now() + authorityLifeMs),
    extensions: [
      new BasicConstraintsExtension(true, undefined, true),
      new KeyUsagesExtension(
        KeyUsageFlags.digitalSignature |
          KeyUsageFlags.keyCertSign |
          KeyUsageFlags.cRLSign,
        true,
      ),
      await SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return { cert: `${certificate.toString('pem')}\n`, key: await pemOf(keys) };
}

export async function issueClientCertificate(
  authority: KeyPair,
  { user, group, expiresAt }: { user: string; group: string; expiresAt: Date },
): Promise<KeyPair> {
  const keys = await generateKeys(ecdsa);
  const certificate = await X509CertificateGenerator.create({
    // Given as plain strings, they would be searched for escapes and quotes.
    subject: new Name([
      { O: [{ utf8String: group }] },
      { CN: [{ utf8String: user }] },
    ]),
    issuer: new X509Certificate(authority.cert).subjectName,
    publicKey: keys.publicKey,
    signingKey: await crypto.subtle.importKey(
      'pkcs8',
      PemConverter.decodeFirst(authority.key),
      rsa,
      false,
      ['sign'],
    ),
    signingAlgorithm: rsa,
    notBefore: new Date(Date.now() - skewMs),
    notAfter: expiresAt,
    extensions: [
      new BasicConstraintsExtension(false, undefined, true),
      new KeyUsagesExtension(KeyUsageFlags.digitalSignature, true),
      new ExtendedKeyUsageExtension([ExtendedKeyUsage.clientAuth]),
    ],
  });
  return { cert: `${certificate.toString('pem')}\n`, key: await pemOf(keys) };
}
