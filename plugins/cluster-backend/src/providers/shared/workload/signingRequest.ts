import {
  Pkcs10CertificateRequest,
  SubjectAlternativeNameExtension,
} from '@peculiar/x509';

export interface SigningRequest {
  commonNames: string[];
  organizations: string[];
  /** Of the types `dns`, `ip`, `email`, `url` and so on. */
  altNames: { type: string; value: string }[];
  isSigned: boolean;
}

/** A kubelet's takes about one KiB. */
const maxLength = 16 * 1024;

const extensionRequest = '1.2.840.113549.1.9.14';

const pemPattern =
  /^-----BEGIN CERTIFICATE REQUEST-----\r?\n([A-Za-z0-9+/=\r\n]+)-----END CERTIFICATE REQUEST-----\s*$/;

/**
 * Reads the `spec.request` of a CertificateSigningRequest. It gives nothing for
 * one that the cluster's signer might read otherwise, such as two PEM blocks.
 */
export async function readSigningRequest(
  encoded: string,
): Promise<SigningRequest | undefined> {
  if (encoded.length > maxLength) return undefined;
  const pem = Buffer.from(encoded, 'base64').toString();
  const body = pem.match(pemPattern)?.[1];
  if (!body) return undefined;
  try {
    const request = new Pkcs10CertificateRequest(Buffer.from(body, 'base64'));
    const lists = request.getAttributes(extensionRequest);
    if (lists.flatMap(({ values }) => values).length > 1) return undefined;
    return {
      commonNames: request.subjectName.getField('CN'),
      organizations: request.subjectName.getField('O'),
      altNames: request.extensions.flatMap(extension =>
        extension instanceof SubjectAlternativeNameExtension
          ? extension.names.toJSON()
          : [],
      ),
      isSigned: await request.verify(),
    };
  } catch {
    return undefined;
  }
}
