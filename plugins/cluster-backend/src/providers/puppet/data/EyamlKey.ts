import {
  type AsnType,
  Constructed,
  fromBER,
  Integer,
  Null,
  ObjectIdentifier,
  OctetString,
  Primitive,
  Sequence,
  Set as SetOf,
} from 'asn1js';
import { attempt, isError } from 'lodash';
import {
  constants,
  createCipheriv,
  createPublicKey,
  type KeyObject,
  publicEncrypt,
  randomBytes,
  X509Certificate,
} from 'node:crypto';

const oids = {
  data: '1.2.840.113549.1.7.1',
  envelopedData: '1.2.840.113549.1.7.3',
  rsa: '1.2.840.113549.1.1.1',
  aes256Cbc: '2.16.840.1.101.3.4.1.42',
};

const contextClass = 3;
const tagZero = { tagClass: contextClass, tagNumber: 0 };

const sequence = (...value: AsnType[]): Sequence => new Sequence({ value });
const oid = (value: string): ObjectIdentifier =>
  new ObjectIdentifier({ value });
const octets = (valueHex: Buffer): OctetString => new OctetString({ valueHex });
const zero = (): Integer => new Integer({ value: 0 });

/** The Puppet server's public key for hiera-eyaml. */
export class EyamlKey {
  /** The same for two files that make envelopes for the same reader. */
  readonly id: string;
  readonly #key: KeyObject;
  readonly #issuerAndSerial: Sequence;

  /** Throws if the text is not an RSA certificate or public key in PEM. */
  constructor(text: string) {
    const [pem = '', label] =
      /-----BEGIN (CERTIFICATE|PUBLIC KEY)-----[^-]+-----END \1-----/.exec(
        text,
      ) ?? [];
    const key = attempt(() => createPublicKey(pem));
    if (isError(key) || !('export' in key) || key.asymmetricKeyType !== 'rsa') {
      throw new Error(
        'This is not an RSA certificate or public key in PEM. Give the public_key.pkcs7.pem that "eyaml createkeys" wrote.',
      );
    }
    this.id = pem.replace(/\s/g, '');
    this.#key = key;
    // hiera-eyaml wraps a bare key in a certificate with no issuer and the serial 0.
    this.#issuerAndSerial =
      label === 'CERTIFICATE'
        ? issuerAndSerialOf(new X509Certificate(pem))
        : sequence(sequence(), zero());
  }

  /** A PKCS#7 envelope (RFC 2315, section 10), with the only algorithms that hiera-eyaml's own have. */
  encrypt(text: string): string {
    const [contentKey, iv] = [randomBytes(32), randomBytes(16)];
    const cipher = createCipheriv('aes-256-cbc', contentKey, iv);
    const content = Buffer.concat([cipher.update(text), cipher.final()]);
    const wrappedKey = publicEncrypt(
      { key: this.#key, padding: constants.RSA_PKCS1_PADDING },
      contentKey,
    );
    const recipient = sequence(
      zero(),
      this.#issuerAndSerial,
      sequence(oid(oids.rsa), new Null()),
      octets(wrappedKey),
    );
    const envelope = sequence(
      zero(),
      new SetOf({ value: [recipient] }),
      sequence(
        oid(oids.data),
        sequence(oid(oids.aes256Cbc), octets(iv)),
        new Primitive({ idBlock: tagZero, valueHex: content }),
      ),
    );
    const der = sequence(
      oid(oids.envelopedData),
      new Constructed({ idBlock: tagZero, value: [envelope] }),
    ).toBER();
    return `ENC[PKCS7,${Buffer.from(der).toString('base64')}]`;
  }
}

/** Decryption finds its recipient by these two, so they are copied as they are. */
function issuerAndSerialOf({ raw }: X509Certificate): Sequence {
  const fieldsOf = (node: unknown): AsnType[] =>
    node instanceof Sequence ? node.valueBlock.value : [];
  const [signed] = fieldsOf(fromBER(raw).result);
  const [serial, , issuer] = fieldsOf(signed).filter(
    ({ idBlock }) => idBlock.tagClass !== contextClass,
  );
  return sequence(issuer, serial);
}
