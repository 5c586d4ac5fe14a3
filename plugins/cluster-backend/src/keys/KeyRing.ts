import {
  createCipheriv,
  createDecipheriv,
  createHash,
  type KeyObject,
  randomBytes,
} from 'node:crypto';

const algorithm = 'aes-256-gcm';
const nonceLength = 12;
const authTagLength = 16;

export interface Sealed {
  keyId: string;
  /** The nonce, the tag and the cipher text, in Base64. */
  sealed: string;
}

function idOf(key: KeyObject): string {
  return createHash('sha256').update(key.export()).digest('hex').slice(0, 16);
}

/** The first key seals, and all open. A value opens only with the label that it was sealed with. */
export class KeyRing {
  /** In the order of the config. */
  readonly ids: string[];

  constructor(private readonly keys: KeyObject[]) {
    this.ids = keys.map(idOf);
  }

  seal(value: string, label: string): Sealed {
    const nonce = randomBytes(nonceLength);
    const cipher = createCipheriv(algorithm, this.keys[0], nonce, {
      authTagLength,
    }).setAAD(Buffer.from(label));
    const text = Buffer.concat([cipher.update(value), cipher.final()]);
    return {
      keyId: this.ids[0],
      sealed: Buffer.concat([nonce, cipher.getAuthTag(), text]).toString(
        'base64',
      ),
    };
  }

  open({ keyId, sealed }: Sealed, label: string): string {
    const key = this.keys[this.ids.indexOf(keyId)];
    if (!key) {
      throw new Error(
        `The secret ${label} needs the key ${keyId}, which is not in cluster.keys.encryption.`,
      );
    }
    const bytes = Buffer.from(sealed, 'base64');
    const textStart = nonceLength + authTagLength;
    try {
      const decipher = createDecipheriv(
        algorithm,
        key,
        bytes.subarray(0, nonceLength),
        { authTagLength },
      )
        .setAAD(Buffer.from(label))
        .setAuthTag(bytes.subarray(nonceLength, textStart));
      return Buffer.concat([
        decipher.update(bytes.subarray(textStart)),
        decipher.final(),
      ]).toString();
    } catch {
      throw new Error(
        `The secret ${label} does not open. It was changed in the database, or copied from another row.`,
      );
    }
  }
}
