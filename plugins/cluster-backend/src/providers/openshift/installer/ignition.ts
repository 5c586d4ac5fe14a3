import { attempt, min } from 'lodash';
import { X509Certificate } from 'node:crypto';
import { z } from 'zod';

const versionSchema = z.object({ ignition: z.object({ version: z.string() }) });

const bootstrapSchema = z.object({
  storage: z.object({
    files: z.array(
      z.object({
        path: z.string(),
        contents: z.object({ source: z.string().nullish() }).optional(),
      }),
    ),
  }),
});

/** Those that the installer issues. A user's own trust bundle lies elsewhere. */
const certificatePath = /^\/opt\/openshift\/tls\/[^/]+\.crt$/;
const certificateBlock =
  /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

interface Certificates {
  certificatesEndAt: string;
  isBootstrapped: boolean;
}

/** No retry helps: the machines and the installer's folder have to be made anew. */
export class CertificatesExpiredError extends Error {
  readonly name = 'CertificatesExpiredError';

  constructor(endedAt: string) {
    super(
      `The certificates in the Ignition files last 24 hours, and expired at ${endedAt}, before bootstrap had finished. This install cannot go on: it needs a clean start.`,
    );
  }
}

/** When the first certificate in `bootstrap.ign` ends. */
export function certificatesEndOf(bootstrapIgnition: string): string {
  // The parser's own message would quote the file.
  const parsed = bootstrapSchema.safeParse(
    attempt(JSON.parse, bootstrapIgnition),
  );
  const ends = (parsed.data?.storage.files ?? [])
    .filter(({ path }) => certificatePath.test(path))
    .map(({ contents }) => contents?.source?.split(';base64,')[1] ?? '')
    .flatMap(
      data =>
        Buffer.from(data, 'base64').toString().match(certificateBlock) ?? [],
    )
    .map(pem => Date.parse(new X509Certificate(pem).validTo));
  const first = min(ends);
  if (first === undefined) {
    throw new Error(
      'openshift-install wrote a bootstrap.ign in which Slipway finds no certificate.',
    );
  }
  return new Date(first).toISOString();
}

/** Once bootstrap is over, the cluster renews its certificates by itself. */
export function haveCertificatesExpired({
  certificatesEndAt,
  isBootstrapped,
}: Certificates): boolean {
  return !isBootstrapped && Date.parse(certificatesEndAt) <= Date.now();
}

export function assertCertificatesFresh(installation: Certificates): void {
  if (haveCertificatesExpired(installation)) {
    throw new CertificatesExpiredError(installation.certificatesEndAt);
  }
}

/** A metadata value holds 256 KiB at most, so the bootstrap machine gets only a pointer. */
export function bootstrapUserData(
  { ignition }: { ignition: { master: string } },
  signedUrl: string,
): string {
  const { version } = versionSchema.parse(JSON.parse(ignition.master)).ignition;
  return JSON.stringify({
    ignition: { version, config: { replace: { source: signedUrl } } },
  });
}
