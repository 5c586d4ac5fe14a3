import { attempt, truncate } from 'lodash';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';

/** A service understood the call and said no. */
export class OpenStackApiError extends Error {
  readonly name = 'OpenStackApiError';
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

export function isRefusal(
  failure: unknown,
  ...codes: number[]
): failure is OpenStackApiError {
  return failure instanceof OpenStackApiError && codes.includes(failure.code);
}

/** Resolves to nothing if the call is refused with one of the codes. */
export async function unlessRefused<Result>(
  call: Promise<Result>,
  ...codes: number[]
): Promise<Result | undefined> {
  try {
    return await call;
  } catch (failure) {
    if (isRefusal(failure, ...codes)) return undefined;
    throw failure;
  }
}

/** Under `NeutronError`, `badRequest`, `forbidden` and the like. */
const faultSchema = z.record(z.string(), z.object({ message: z.string() }));

/** The service's own words, less the secrets: Nova quotes a value that it refuses. */
export function causeOf(code: number, body: string, secrets: string[]): string {
  const [fault] = Object.values(
    faultSchema.safeParse(attempt(JSON.parse, body)).data ?? {},
  );
  const message = secrets.reduce(
    (text, secret) => text.replaceAll(secret, '***'),
    fault?.message ?? STATUS_CODES[code] ?? 'No cause given',
  );
  return truncate(message.trim().replace(/\.$/, ''), { length: 500 });
}
