import { createHmac, randomBytes } from 'node:crypto';
import { generate } from 'selfsigned';
import type { DataFolder } from './DataFolder';

export interface Credentials {
  ca: string;
  cert: string;
  key: string;
  tokenSecret: string;
}

async function generateCredentials(): Promise<Credentials> {
  const common = {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - 86_400_000),
    notAfterDate: new Date(Date.now() + 3650 * 86_400_000),
  } as const;
  const ca = await generate([{ name: 'commonName', value: 'Stand-in CA' }], {
    ...common,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });
  const server = await generate(
    [{ name: 'commonName', value: 'Stand-in API server' }],
    {
      ...common,
      ca: { key: ca.private, cert: ca.cert },
      extensions: [
        { name: 'extKeyUsage', serverAuth: true },
        { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
      ],
    },
  );
  return {
    ca: ca.cert,
    cert: server.cert,
    key: server.private,
    tokenSecret: randomBytes(32).toString('hex'),
  };
}

/** Kept in the folder, so that a kubeconfig outlives a restart. */
export async function loadCredentials(
  folder?: DataFolder,
): Promise<Credentials> {
  const credentials =
    folder?.read<Credentials>('credentials') ?? (await generateCredentials());
  folder?.write('credentials', credentials);
  return credentials;
}

type Signer = Pick<Credentials, 'tokenSecret'>;

function signed({ tokenSecret }: Signer, content: string): string {
  return `${content}.${createHmac('sha256', tokenSecret).update(content).digest('base64url')}`;
}

export function issueToken(
  credentials: Signer,
  user: string,
  expiresAt: number,
): string {
  const parts = [
    { alg: 'HS256', typ: 'JWT' },
    { iss: 'stand-in', sub: user, exp: Math.floor(expiresAt / 1000) },
  ];
  return signed(
    credentials,
    parts
      .map(part => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.'),
  );
}

/** The user that a bearer token names, if it is this server's and has not expired. */
export function userOf(
  credentials: Signer,
  authorization: string = '',
): string | undefined {
  const token = authorization.replace(/^Bearer /i, '');
  const [header, claims] = token.split('.');
  if (token !== signed(credentials, `${header}.${claims}`)) return undefined;
  const { sub, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  return exp * 1000 > Date.now() ? sub : undefined;
}
