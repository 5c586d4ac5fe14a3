import {
  calculateJwkThumbprint,
  CompactSign,
  compactVerify,
  decodeJwt,
  decodeProtectedHeader,
} from 'jose';
import { createPublicKey, type KeyObject } from 'node:crypto';
import { z } from 'zod';

/** A place in the chain. Its hash stands for every entry up to it. */
export interface Link {
  sequence: number;
  hash: string;
}

const checkpointSchema = z.object({
  sequence: z.int().positive(),
  hash: z.string(),
  at: z.iso.datetime(),
  /** The entry of the checkpoint that this one extends, or 0. A restore shows as a step back. */
  after: z.int(),
});

export type Checkpoint = z.infer<typeof checkpointSchema>;

/** By key id. */
export type PublicKeys = Map<string, KeyObject>;

/** The message completes "The checkpoint ...". */
export class BadCheckpointError extends Error {
  name = 'BadCheckpointError';
}

export class UnknownKeyError extends BadCheckpointError {
  name = 'UnknownKeyError';
}

const alg = 'EdDSA';
const typ = 'slipway-checkpoint';

/** How every token begins, which tells it from other tokens in a log. Base64 is stable over whole triples of bytes. */
export const tokenPrefix = Buffer.from(JSON.stringify({ typ }))
  .subarray(0, 27)
  .toString('base64url');

/** The RFC 7638 thumbprint, which is the same for both halves of a key. */
export function keyIdOf(key: KeyObject): Promise<string> {
  return calculateJwkThumbprint(key);
}

export async function indexKeys(keys: KeyObject[]): Promise<PublicKeys> {
  const index: PublicKeys = new Map();
  for (const key of keys) {
    const publicKey = key.type === 'private' ? createPublicKey(key) : key;
    index.set(await keyIdOf(publicKey), publicKey);
  }
  return index;
}

/** Resolves to a compact JWS. */
export async function signCheckpoint(
  checkpoint: Checkpoint,
  key: KeyObject,
): Promise<string> {
  return new CompactSign(Buffer.from(JSON.stringify(checkpoint)))
    .setProtectedHeader({ typ, alg, kid: await keyIdOf(key) })
    .sign(key);
}

/** What a token claims, whoever signed it. */
export function decodeCheckpoint(token: string): {
  keyId: string;
  claims: Checkpoint;
} {
  try {
    return {
      keyId: z
        .object({ typ: z.literal(typ), kid: z.base64url() })
        .parse(decodeProtectedHeader(token)).kid,
      claims: checkpointSchema.parse(decodeJwt(token)),
    };
  } catch {
    throw new BadCheckpointError('cannot be read, and may be cut short');
  }
}

export async function openCheckpoint(
  token: string,
  keys: PublicKeys,
): Promise<Checkpoint> {
  const { keyId, claims } = decodeCheckpoint(token);
  const key = keys.get(keyId);
  if (!key) {
    throw new UnknownKeyError(
      `is signed by the key ${keyId}, which is not among the keys given`,
    );
  }
  try {
    await compactVerify(token, key, { algorithms: [alg] });
  } catch {
    throw new BadCheckpointError('does not match its signature');
  }
  return claims;
}
