import { ConflictError } from '@backstage/errors';
import { times } from 'lodash';
import { randomInt } from 'node:crypto';
import { z } from 'zod';
import type { ClusterSecrets } from '../../records';
import { generateAuthority, generateRsaKey } from './certificates';

const keysSecret = 'puppet-keys';
const tokenSecret = 'puppet-token';

const keyPairSchema = z.object({ cert: z.string(), key: z.string() });

const keysSchema = z.object({
  ca: keyPairSchema,
  aggregatorCa: keyPairSchema,
  etcdPeerCa: keyPairSchema,
  etcdClientCa: keyPairSchema,
  serviceAccountKey: z.string(),
});

type Keys = z.infer<typeof keysSchema>;

const tokenSchema = z.object({
  secret: z.string(),
  /** The requests that have had their rotation. */
  rotatedBy: z.array(z.string()),
});

/** What Slipway makes for a cluster of its own. An adopted one has none of it. */
export interface GeneratedSecrets extends Keys {
  /** The 16 characters that servers take. Nodes take `puppet.<secret>`. */
  tokenSecret: string;
}

const tokenAlphabet = 'abcdefghijklmnopqrstuvwxyz0123456789';

function generateToken(rotatedBy: string[]): string {
  const secret = times(
    16,
    () => tokenAlphabet[randomInt(tokenAlphabet.length)],
  ).join('');
  return JSON.stringify({ secret, rotatedBy });
}

async function generateKeys(): Promise<string> {
  const [ca, aggregatorCa, etcdPeerCa, etcdClientCa, serviceAccountKey] =
    await Promise.all([
      generateAuthority('kube-ca'),
      generateAuthority('front-proxy'),
      generateAuthority('etcd-peer-ca'),
      generateAuthority('etcd-client-ca'),
      generateRsaKey(),
    ]);
  const keys: Keys = {
    ca,
    aggregatorCa,
    etcdPeerCa,
    etcdClientCa,
    serviceAccountKey,
  };
  return JSON.stringify(keys);
}

function parseSecrets(keys: string, token: string): GeneratedSecrets {
  return {
    ...keysSchema.parse(JSON.parse(keys)),
    tokenSecret: tokenSchema.parse(JSON.parse(token)).secret,
  };
}

/** Makes what is missing, so every try of a step gets the same. Only for a create. */
export async function ensureSecrets(
  store: ClusterSecrets,
): Promise<GeneratedSecrets> {
  return parseSecrets(
    await store.ensure(keysSecret, generateKeys),
    await store.ensure(tokenSecret, () => generateToken([])),
  );
}

export async function readSecrets(
  store: Pick<ClusterSecrets, 'get'>,
): Promise<GeneratedSecrets | undefined> {
  const [keys, token] = await Promise.all([
    store.get(keysSecret),
    store.get(tokenSecret),
  ]);
  return keys && token ? parseSecrets(keys, token) : undefined;
}

export const foreignTokenMessage =
  "Slipway did not make this cluster's bootstrap token, and leaves it alone. Change it in the control repository.";

/** Makes one new token for one request, however often it is called. */
export async function rotateToken(
  store: ClusterSecrets,
  requestId: string,
): Promise<GeneratedSecrets> {
  for (;;) {
    const keys = await store.get(keysSecret);
    const token = await store.get(tokenSecret);
    if (!keys || !token) throw new ConflictError(foreignTokenMessage);
    const { rotatedBy } = tokenSchema.parse(JSON.parse(token));
    if (rotatedBy.includes(requestId)) return parseSecrets(keys, token);
    const next = generateToken([...rotatedBy, requestId]);
    await store.replace(tokenSecret, token, next);
  }
}
