import { camelCase, get, truncate } from 'lodash';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { parseRetryAfter } from '../retry';
import { TargetUnavailableError } from '../TargetUnavailableError';

/** Google understood the call and said no, at once or inside an operation. */
export class GoogleApiError extends Error {
  readonly name = 'GoogleApiError';
  readonly code: number;
  /** In camel case however it came, such as `resourceInUseByAnotherResource`. */
  readonly reasons: string[];

  constructor(code: number, reasons: string[], message: string) {
    super(message);
    this.code = code;
    this.reasons = reasons;
  }
}

/** Each of `kinds` is an HTTP status or a reason. */
export function isRefusal(
  failure: unknown,
  ...kinds: (number | string)[]
): failure is GoogleApiError {
  return (
    failure instanceof GoogleApiError &&
    [failure.code, ...failure.reasons].some(kind => kinds.includes(kind))
  );
}

/** Resolves to nothing if the call is refused in one of these ways. */
export async function unlessRefused<Result>(
  call: Promise<Result>,
  ...kinds: (number | string)[]
): Promise<Result | undefined> {
  try {
    return await call;
  } catch (failure) {
    if (isRefusal(failure, ...kinds)) return undefined;
    throw failure;
  }
}

interface Verdict {
  /** Such as "create firewalls/lab-api in project net". */
  what: string;
  code: number;
  reasons: string[];
  message?: string;
  retryAfterMs?: number;
}

/** Compute Engine sends these as 403 and 400. */
const passingReasons = [
  'rateLimitExceeded',
  'userRateLimitExceeded',
  'resourceOperationRateExceeded',
  'resourceNotReady',
];

/** These come as 503, but last for hours. */
const stockOut = /^zoneResourcePoolExhausted/;

export function errorFrom(verdict: Verdict): Error {
  const { what, code, retryAfterMs } = verdict;
  const reasons = verdict.reasons.map(camelCase);
  const cause = truncate(
    (verdict.message || STATUS_CODES[code] || 'No cause given')
      .trim()
      .replace(/\.$/, ''),
    { length: 600 },
  );
  if (code === 401) {
    return new TargetUnavailableError(
      `Google does not accept the target's credentials: ${cause}.`,
      { needsOperator: true },
    );
  }
  if (code >= 300 && code < 400) {
    return new TargetUnavailableError(
      `Google answered ${code}, a redirect, which Slipway does not follow with credentials. Correct "endpoints" in the config.`,
      { needsOperator: true },
    );
  }
  const isPassing =
    [408, 429, 500, 502, 503, 504].includes(code) ||
    reasons.some(reason => passingReasons.includes(reason));
  return isPassing && !reasons.some(reason => stockOut.test(reason))
    ? new TargetUnavailableError(`Google cannot ${what} now: ${cause}.`, {
        retryAfterMs,
      })
    : new GoogleApiError(code, reasons, `Google refused to ${what}: ${cause}.`);
}

const reasonsSchema = z
  .array(z.object({ reason: z.string().optional() }))
  .default([]);

const apiFaultSchema = z.object({
  error: z.object({
    message: z.string().optional(),
    status: z.string().optional(),
    errors: reasonsSchema,
    details: reasonsSchema,
  }),
});

const signInFaultSchema = z.object({
  error: z.string(),
  error_description: z.string().optional(),
});

const thrownSchema = z.object({
  config: z.object({}),
  response: z
    .object({
      status: z.number(),
      data: z.unknown(),
      headers: z.custom<Headers>(),
    })
    .optional(),
});

/** What Google's libraries throw holds the request, secrets included, so it is never passed on. */
export function explain(thrown: unknown, what: string, whom: string): Error {
  const exchange = thrownSchema.safeParse(thrown).data;
  if (!exchange) {
    // Nothing was sent, as when there are no ambient credentials to be found.
    return new TargetUnavailableError(
      `Cannot ${what}: ${get(thrown, 'message')}`,
      { needsOperator: true },
    );
  }
  const { response } = exchange;
  if (!response) {
    const code: string = get(thrown, 'cause.cause.code', 'no answer');
    return new TargetUnavailableError(`Cannot reach ${whom} (${code}).`);
  }
  const signIn = signInFaultSchema.safeParse(response.data).data;
  if (signIn && [400, 401, 403].includes(response.status)) {
    const message = signIn.error_description ?? signIn.error;
    return errorFrom({ what, code: 401, reasons: [], message });
  }
  const fault = apiFaultSchema.safeParse(response.data).data?.error;
  const reasons = [...(fault?.errors ?? []), ...(fault?.details ?? [])];
  return errorFrom({
    what,
    code: response.status,
    reasons: [...reasons.map(({ reason }) => reason), fault?.status].filter(
      reason => reason !== undefined,
    ),
    message: fault?.message,
    retryAfterMs: parseRetryAfter(response.headers.get('retry-after') ?? ''),
  });
}
