import { createPrivateKey, createSecretKey } from 'node:crypto';
import { attempt, isEmpty, isError, omit } from 'lodash';
import { z } from 'zod';

const makeEncryptionKey = 'Make one with: openssl rand -base64 32';
const makeSigningKey = 'Make one with: openssl genpkey -algorithm ed25519';
const onlyTwoLists = 'Expected the two lists encryption and signing';

export const encryptionKeySchema = z
  .string()
  .trim()
  .regex(
    /^[A-Za-z0-9+/]{43}=$/,
    `Expected 32 bytes in Base64. ${makeEncryptionKey}`,
  )
  .transform(text => createSecretKey(text, 'base64'));

const signingKeySchema = z.string().transform((pem, context) => {
  const key = attempt(() => createPrivateKey(pem));
  if (isError(key) || key.asymmetricKeyType !== 'ed25519') {
    context.addIssue(
      `Expected an Ed25519 private key in PEM. ${makeSigningKey}`,
    );
    return z.NEVER;
  }
  return key;
});

function keyList<Key extends z.ZodType>(
  key: Key,
  advice: string,
): z.ZodArray<Key> {
  const message = `Expected a list with at least one key. ${advice}`;
  return z.array(key, message).min(1, message);
}

/** The first key of a list is the one in use. The others only open or verify what is older. */
export const keysSchema = z
  .record(z.string(), z.unknown(), onlyTwoLists)
  .prefault({})
  // A strict object would name the stray field, which may be a misplaced key.
  .refine(keys => isEmpty(omit(keys, 'encryption', 'signing')), onlyTwoLists)
  .pipe(
    z.object({
      encryption: keyList(encryptionKeySchema, makeEncryptionKey),
      signing: keyList(signingKeySchema, makeSigningKey),
    }),
  );

export type Keys = z.output<typeof keysSchema>;
