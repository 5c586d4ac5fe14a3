import type { JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { error } from '../../shared/findings';

/** Looks at every text and key below the value. */
export function checkNoSecret(value: JsonValue, path: string): Finding[] {
  const text = JSON.stringify(value);
  // Hiera would decrypt it, and so hand another cluster's secret to these hosts.
  if (text.includes('ENC[')) {
    const message =
      'This holds "ENC[", which Hiera would decrypt. A spec holds only plain values.';
    return [error('secret-in-spec', path, message)];
  }
  if (/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/.test(text)) {
    const message =
      'This holds a private key, which would be committed in the clear. Take it out.';
    return [error('secret-in-spec', path, message)];
  }
  return [];
}
