import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { mapValues, once } from 'lodash';
import type { Cloud } from './Cloud';
import { GoogleError } from './errors';
import type { AccountKey, GcpStandIn } from './types';
import { gcpWorld } from './world';

const { serviceProject, hostProject } = gcpWorld;
const everything = /./;
const networkUser =
  /^(compute\.(sub)?networks\.use(ExternalIp)?|(compute|resourcemanager\.projects|serviceusage)\b.*\.(get|list)$)/;

export const accounts = {
  service: {
    id: 'slipway',
    project: serviceProject,
    grants: { [serviceProject]: everything, [hostProject]: networkUser },
  },
  host: {
    id: 'slipway-network',
    project: hostProject,
    grants: { [hostProject]: everything },
  },
  both: {
    id: 'slipway-both',
    project: serviceProject,
    grants: { [serviceProject]: everything, [hostProject]: everything },
  },
} satisfies Record<
  string,
  { id: string; project: string; grants: Record<string, RegExp> }
>;

export const emailOf = ({
  id,
  project,
}: {
  id: string;
  project: string;
}): string => `${id}@${project}.iam.gserviceaccount.com`;

// Making an RSA key is slow, so every account of a process has the same.
const makeKey = once((): string =>
  generateKeyPairSync('rsa', { modulusLength: 2048 })
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString(),
);

/** Who is calling, and what they may do. */
export class Access {
  private readonly denied = new Map<string, string[]>();
  private readonly key: string;

  constructor({ notes }: Cloud) {
    this.key = (notes.find('key') ?? notes.put('key', { pem: makeKey() })).pem;
  }

  keyFiles(url: string): GcpStandIn['keys'] {
    return mapValues(accounts, (account): AccountKey => ({
      type: 'service_account',
      project_id: account.project,
      private_key_id: `${account.id}-key`,
      private_key: this.key,
      client_email: emailOf(account),
      client_id: account.id,
      token_uri: `${url}/token`,
    }));
  }

  sign(data: Buffer): Buffer {
    return sign('sha256', data, this.key);
  }

  hasSigned(email: string, text: string, signature: Buffer): boolean {
    return (
      Object.values(accounts).map(emailOf).includes(email) &&
      verify('sha256', Buffer.from(text), this.key, signature)
    );
  }

  /** The account that signed a JWT which is still valid. */
  signerOf(jwt: string): string {
    const [header, payload = '', signature = ''] = jwt.split('.');
    if (
      verify(
        'sha256',
        Buffer.from(`${header}.${payload}`),
        this.key,
        Buffer.from(signature, 'base64url'),
      )
    ) {
      const { iss, exp } = JSON.parse(
        Buffer.from(payload, 'base64url').toString(),
      );
      if (
        Object.values(accounts).map(emailOf).includes(iss) &&
        exp * 1000 > Date.now()
      )
        return iss;
    }
    throw new GoogleError(
      401,
      'authError',
      'Request had invalid authentication credentials.',
    );
  }

  may(email: string, permission: string, project: string): boolean {
    if (project === gcpWorld.imageProject)
      return /^compute\.images\.(get|useReadOnly)$/.test(permission);
    const grants: Record<string, RegExp> =
      Object.values(accounts).find(each => emailOf(each) === email)?.grants ??
      {};
    return (
      Boolean(grants[project]?.test(permission)) &&
      !this.denied.get(project)?.includes(permission)
    );
  }

  deny(project: string, permissions: string[]): void {
    this.denied.set(project, permissions);
  }
}
