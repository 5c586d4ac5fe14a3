import type { Finding } from '@slipway/plugin-cluster-common';
import type { InstallConfig } from '@slipway/plugin-cluster-common/internal';
import { error } from '../../shared/findings';

const path = 'installConfig.sshKey';

/** The type of the key in a line of authorized_keys, if all of the key is there. */
function keyTypeOf(line: string): string | undefined {
  const [, type, encoded] =
    /(?:^|\s)((?:ssh|ecdsa|sk)-\S+)\s+([A-Za-z0-9+/]+={0,2})(?:\s|$)/.exec(
      line,
    ) ?? [];
  if (!type) return undefined;

  // RFC 4253, section 6.6: fields that each follow their length, the first being the type.
  const blob = Buffer.from(encoded, 'base64');
  const fields: Buffer[] = [];
  let offset = 0;
  while (offset + 4 <= blob.length) {
    const start = offset + 4;
    offset = start + blob.readUInt32BE(offset);
    fields.push(blob.subarray(start, offset));
  }
  const isWhole = offset === blob.length && fields.length > 1;
  return isWhole && fields[0].toString() === type ? type : undefined;
}

export function checkSshKey({ sshKey = '', fips }: InstallConfig): Finding[] {
  const lines = sshKey.split('\n').filter(line => line.trim());
  const types = lines.map(keyTypeOf);
  if (types.includes(undefined)) {
    const message =
      'Each line must be a whole public key, as in a .pub file: "ssh-ed25519 AAAA… name".';
    return [error('ssh-key-invalid', path, message)];
  }
  const refused = types.find(type => !/^(ssh-rsa|ecdsa-)/.test(type ?? ''));
  const message = `A FIPS cluster takes only RSA and ECDSA keys, not ${refused}.`;
  return fips && refused ? [error('ssh-key-fips', path, message)] : [];
}
