import { InputError } from '@backstage/errors';
import { createHash } from 'node:crypto';
import { createMessage, encrypt, readKey } from 'openpgp';
import { z } from 'zod';
import type { ClusterSecrets } from '../../records';
import { escapeReferences } from './values';

export const sealedSecret = 'mcp-sealed-password';

const sealedSchema = z.object({ digest: z.string(), block: z.string() });

/** The clusters' password, and the form in which the model may hold it. */
export class Password {
  readonly #text: string;
  readonly #publicKey?: string;

  /** Without a key it is written as clear text. */
  constructor(text: string, publicKey?: string) {
    this.#text = text;
    this.#publicKey = publicKey;
  }

  /** As it is, and as a clear-text model holds it. */
  get clearForms(): string[] {
    return [this.#text, escapeReferences(this.#text)];
  }

  /** What `write` would give, unless it has to encrypt anew. */
  async known(
    secrets: Pick<ClusterSecrets, 'get'>,
  ): Promise<string | undefined> {
    if (this.#publicKey === undefined) return escapeReferences(this.#text);
    const stored = await secrets.get(sealedSecret);
    const sealed = stored ? sealedSchema.parse(JSON.parse(stored)) : undefined;
    return sealed?.digest === this.#digest() ? sealed.block : undefined;
  }

  /** Every encryption differs, so the last is kept while password and key stay the same. */
  async write(secrets: ClusterSecrets): Promise<string> {
    const known = await this.known(secrets);
    if (known !== undefined) return known;
    const block = await this.fresh();
    await secrets.set(
      sealedSecret,
      JSON.stringify({ digest: this.#digest(), block }),
    );
    return block;
  }

  /** Throws an `InputError` if the key cannot be used. */
  async fresh(): Promise<string> {
    if (this.#publicKey === undefined) return escapeReferences(this.#text);
    try {
      const key = await readKey({ armoredKey: this.#publicKey });
      if (key.isPrivate()) {
        throw new Error(
          'It is a private key, which belongs on the Salt Master',
        );
      }
      // Salt decrypts after Reclass has run, so the text inside is not escaped.
      const binary = Uint8Array.from(Buffer.from(this.#text));
      const message = await createMessage({ binary });
      const block = await encrypt({ message, encryptionKeys: key });
      return `${String(block).trimEnd()}\n`;
    } catch (failure) {
      throw new InputError(
        `The target's gpgPublicKeyFile cannot encrypt. Export the Salt Master's key with "gpg --armor --export"`,
        failure,
      );
    }
  }

  #digest(): string {
    return createHash('sha256')
      .update(JSON.stringify([this.#text, this.#publicKey]))
      .digest('hex');
  }
}
