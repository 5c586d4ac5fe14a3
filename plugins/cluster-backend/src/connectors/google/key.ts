import { InputError } from '@backstage/errors';
import { attempt, isError } from 'lodash';
import { createPrivateKey } from 'node:crypto';
import { z } from 'zod';
import { absolutePath, readText } from '../openstack/files';

/** Other kinds of credentials file can name addresses to call and programs to run. */
const keySchema = z.looseObject({
  type: z.literal('service_account'),
  client_email: z.string().min(1),
  private_key: z
    .string()
    .refine(pem => !isError(attempt(createPrivateKey, pem))),
  private_key_id: z.string().optional(),
  token_uri: z
    .url({ protocol: /^https?$/ })
    .default('https://oauth2.googleapis.com/token'),
});

export type Key = z.infer<typeof keySchema>;

/** No message quotes the file. */
export function readKey(path: string): Key {
  const file = absolutePath(path);
  const json: unknown = attempt(JSON.parse, readText('key file', file));
  const { data, error } = keySchema.safeParse(json);
  if (data) return data;
  const field = error.issues[0].path[0];
  const cause =
    isError(json) || !field
      ? 'it is not a JSON object'
      : `its "${String(field)}" is missing or wrong`;
  throw new InputError(`${file} is not a service account's key: ${cause}.`);
}
