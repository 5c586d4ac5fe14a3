import {
  type JsonGeneralNames,
  Pkcs10CertificateRequestGenerator,
  SubjectAlternativeNameExtension,
} from '@peculiar/x509';

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** The spec of a request as a kubelet files it, with a real PKCS#10 request. */
export async function servingRequestOf(
  node: string,
  altNames: JsonGeneralNames,
  subject = `O=system:nodes, CN=system:node:${node}`,
) {
  const request = await Pkcs10CertificateRequestGenerator.create({
    name: subject,
    keys: await crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']),
    signingAlgorithm: algorithm,
    extensions: altNames.length
      ? [new SubjectAlternativeNameExtension(altNames)]
      : [],
  });
  return {
    signerName: 'kubernetes.io/kubelet-serving',
    username: `system:node:${node}`,
    groups: ['system:nodes', 'system:authenticated'],
    usages: ['digital signature', 'server auth'],
    request: btoa(`${request.toString('pem')}\n`),
  };
}
