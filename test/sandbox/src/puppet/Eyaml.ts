import {
  constants,
  createDecipheriv,
  createPrivateKey,
  type KeyObject,
  privateDecrypt,
} from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newAuthority } from './certificates';

/** The contents of each DER value in `bytes`. */
function valuesIn(bytes: Buffer): Buffer[] {
  const values: Buffer[] = [];
  for (let at = 0; at < bytes.length;) {
    const first = bytes.readUInt8(at + 1);
    const extra = first < 0x80 ? 0 : first - 0x80;
    const length = extra ? bytes.readUIntBE(at + 2, extra) : first;
    const start = at + 2 + extra;
    values.push(bytes.subarray(start, start + length));
    at = start + length;
  }
  return values;
}

function valueAt(bytes: Buffer, ...path: number[]): Buffer {
  return path.reduce((parent, index) => valuesIn(parent)[index], bytes);
}

/** The Puppet server's hiera-eyaml keys. */
export class Eyaml {
  readonly publicKeyFile: string;
  readonly privateKeyFile: string;
  #key?: KeyObject;

  private constructor(folder: string) {
    this.publicKeyFile = join(folder, 'public_key.pkcs7.pem');
    this.privateKeyFile = join(folder, 'private_key.pkcs7.pem');
  }

  /** Makes the keys unless the folder has them. */
  static async open(folder: string): Promise<Eyaml> {
    const eyaml = new Eyaml(folder);
    if (!existsSync(eyaml.publicKeyFile)) {
      // `eyaml createkeys` leaves the subject empty too.
      const { cert, key } = await newAuthority('');
      mkdirSync(folder, { recursive: true });
      writeFileSync(eyaml.privateKeyFile, key, { mode: 0o600 });
      writeFileSync(eyaml.publicKeyFile, cert);
    }
    return eyaml;
  }

  /** Replaces each `ENC[...]`, and drops the last newline as Puppet does. */
  decrypt(text: string): string {
    const plain = text.replace(/ENC\[(?:PKCS7,)?([\w+/=\s]+)\]/g, (_, data) =>
      this.#open(Buffer.from(data, 'base64')),
    );
    return plain === text ? text : plain.replace(/\n$/, '');
  }

  /** The layout is EnvelopedData's, of RFC 2315. */
  #open(contentInfo: Buffer): string {
    this.#key ??= createPrivateKey(readFileSync(this.privateKeyFile));
    const envelope = valueAt(contentInfo, 0, 1, 0);
    // Some builds of Node refuse to take PKCS #1 v1.5 padding off themselves.
    const padded = privateDecrypt(
      { key: this.#key, padding: constants.RSA_NO_PADDING },
      valueAt(envelope, 1, 0, 3),
    );
    if (padded.readUInt16BE(0) !== 2)
      throw new Error('A value is encrypted for another key.');
    const decipher = createDecipheriv(
      'aes-256-cbc',
      padded.subarray(padded.indexOf(0, 2) + 1),
      valueAt(envelope, 2, 1, 1),
    );
    return Buffer.concat([
      decipher.update(valueAt(envelope, 2, 2)),
      decipher.final(),
    ]).toString();
  }
}
