import type { User } from '@kubernetes/client-node';
import { decodeJwt, type JWTPayload } from 'jose';
import { attempt, compact, isError, minBy } from 'lodash';
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { CredentialsLife } from '../CredentialsLife';
import type { Kubeconfig } from './kubeconfig';

/** Only a JWT says anything of itself, and other tokens are as valid. */
function claimsOf(user: User | null): JWTPayload {
  const claims = attempt(decodeJwt, user?.token ?? '');
  return isError(claims) ? {} : claims;
}

function lifeOfToken(user: User | null): CredentialsLife | undefined {
  const { iat, exp } = claimsOf(user);
  return exp === undefined
    ? undefined
    : {
        issuedAt: iat === undefined ? undefined : new Date(iat * 1000),
        expiresAt: new Date(exp * 1000),
      };
}

function lifeOfCertificate(user: User | null): CredentialsLife | undefined {
  // One that cannot be read is reported by the next call.
  const certificate = attempt(
    () =>
      new X509Certificate(
        user?.certFile
          ? readFileSync(user.certFile)
          : Buffer.from(user?.certData ?? '', 'base64'),
      ),
  );
  return isError(certificate)
    ? undefined
    : {
        issuedAt: new Date(certificate.validFrom),
        expiresAt: new Date(certificate.validTo),
      };
}

/** Of the token or the client certificate, whichever ends first. */
export function lifeOf({
  credentials,
}: Kubeconfig): CredentialsLife | undefined {
  const user = credentials.getCurrentUser();
  return minBy(compact([lifeOfToken(user), lifeOfCertificate(user)]), life =>
    life.expiresAt.getTime(),
  );
}

/** Such as `system:serviceaccount:garden-demo:portal`, if the token says that it is one's. */
export function serviceAccountOf({
  credentials,
}: Kubeconfig): string | undefined {
  const { sub } = claimsOf(credentials.getCurrentUser());
  return sub?.startsWith('system:serviceaccount:') ? sub : undefined;
}
