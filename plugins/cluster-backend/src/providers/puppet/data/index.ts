import type { ClusterSecrets } from '../../records';
import type { ClearSecrets, SealedSecrets } from './state';

export type {
  ClearSecrets,
  ClusterIdentity,
  SealedSecrets,
  WantedState,
} from './state';

/** The Puppet server's public key for hiera-eyaml. */
export declare class EyamlKey {
  /** Throws if the text is not an RSA certificate or public key in PEM. */
  constructor(pem: string);
}

/** The cluster's secret in which `sealSecrets` keeps its ciphertexts. */
export const sealedSecret = 'sealed';

/** Encrypts a secret once for each key, so that a file changes only when a secret does. */
export declare function sealSecrets(
  secrets: ClearSecrets,
  key: EyamlKey,
  store: ClusterSecrets,
): Promise<SealedSecrets>;
