import { createHash } from 'node:crypto';
import { mapValues } from 'lodash';
import { z } from 'zod';
import type { ClusterSecrets } from '../../records';
import type { GeneratedSecrets } from '../secrets';
import type { EyamlKey } from './EyamlKey';
import { literalText } from './hieraText';
import { keys } from './keys';
import type { SealedSecrets } from './state';

/** The cluster's secret in which `sealSecrets` keeps its ciphertexts. */
export const sealedSecret = 'sealed';

const ciphertextsSchema = z.record(z.string(), z.string());

/** Encrypts a secret once for each key, so that a file changes only when a secret does. */
export async function sealSecrets(
  secrets: GeneratedSecrets,
  key: EyamlKey,
  store: ClusterSecrets,
): Promise<SealedSecrets> {
  const stored = await store.get(sealedSecret);
  const earlier = ciphertextsSchema.parse(JSON.parse(stored ?? '{}'));
  const inUse: Record<string, string> = {};
  function seal(text: string): string {
    const digest = createHash('sha256')
      .update(`${key.id}\n${text}`)
      .digest('hex');
    // Hiera expands what it has decrypted, too.
    inUse[digest] ??= earlier[digest] ?? key.encrypt(literalText(text));
    return inUse[digest];
  }

  const sealed = mapValues(
    {
      [keys.caKey]: secrets.ca.key,
      [keys.aggregatorCaKey]: secrets.aggregatorCa.key,
      [keys.etcdPeerCaKey]: secrets.etcdPeerCa.key,
      [keys.etcdClientCaKey]: secrets.etcdClientCa.key,
      [keys.serviceAccountKey]: secrets.serviceAccountKey,
      [keys.tokenSecret]: secrets.tokenSecret,
      // Interpolating the secret would give the text that stands for a Sensitive.
      [keys.nodeToken]: `puppet.${secrets.tokenSecret}`,
    },
    seal,
  );
  const toStore = JSON.stringify(inUse);
  if (toStore !== stored) await store.set(sealedSecret, toStore);
  return {
    [keys.caCert]: secrets.ca.cert,
    [keys.aggregatorCaCert]: secrets.aggregatorCa.cert,
    [keys.etcdPeerCaCert]: secrets.etcdPeerCa.cert,
    [keys.etcdClientCaCert]: secrets.etcdClientCa.cert,
    ...sealed,
  };
}
