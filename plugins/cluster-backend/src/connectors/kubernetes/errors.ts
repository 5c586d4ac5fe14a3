import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { TargetUnavailableError } from '../TargetUnavailableError';

export const statusSchema = z.object({
  code: z.number().optional(),
  message: z.string().optional(),
  details: z
    .object({
      causes: z
        .array(
          z.object({
            field: z.string().default(''),
            message: z.string().default(''),
          }),
        )
        .nullish(),
    })
    .nullish(),
});

type Status = z.infer<typeof statusSchema>;

/** The API server understood the call and said no. */
export class KubernetesApiError extends Error {
  readonly name = 'KubernetesApiError';
  readonly code: number;
  /** The fields at fault. Only a 422 lists them. */
  readonly causes: { field: string; message: string }[];

  constructor(code: number, status: Status = {}) {
    super(status.message ?? `${code} ${STATUS_CODES[code] ?? ''}`.trim());
    this.code = code;
    this.causes = status.details?.causes ?? [];
  }

  /** Admission answers 403 too, so the code alone does not tell. */
  get isMissingRight(): boolean {
    return this.code === 403 && /cannot \w+ resource/.test(this.message);
  }
}

export function isRefusal(
  failure: unknown,
  ...codes: number[]
): failure is KubernetesApiError {
  return failure instanceof KubernetesApiError && codes.includes(failure.code);
}

const outagePattern =
  /failed calling webhook|etcdserver|deadline exceeded|connection refused|not yet ready/i;

/**
 * Admission plugins answer 500 to some wrong objects, so a write's 500 counts
 * as an outage only when it says so, or does not come from an API server.
 */
export function isOutage(
  method: string,
  code: number,
  status: Status | undefined,
): boolean {
  if (code !== 500) return code === 408 || code === 429 || code > 501;
  return (
    method === 'GET' || !status?.message || outagePattern.test(status.message)
  );
}

const networkCauses: [RegExp, string][] = [
  [/ECONNREFUSED/, 'it refused the connection'],
  [/ENOTFOUND|EAI_AGAIN/, 'its host name does not resolve'],
  [/ECONNRESET|EPIPE|UND_ERR_SOCKET/, 'it closed the connection'],
  [/TIMEOUT|ETIMEDOUT/, 'it did not answer in time'],
  [
    /EPROTO|ERR_SSL|ERR_TLS_(?!CERT)/,
    'no TLS connection could be agreed with it',
  ],
  [/UNREACH/, 'there is no route to it'],
  [
    /CERT|SIGNATURE/,
    "its certificate does not pass the kubeconfig's certificate authority",
  ],
];

const faultSchema = z.object({ cause: z.object({ code: z.string() }) });

/** Built from the fault's code alone: its text can quote a header. */
export function unreachable(
  server: string,
  fault: unknown,
): TargetUnavailableError {
  const code = faultSchema.safeParse(fault).data?.cause.code;
  const cause =
    networkCauses.find(([pattern]) => pattern.test(code ?? ''))?.[1] ??
    'the connection failed';
  return new TargetUnavailableError(`Cannot reach ${server}: ${cause}.`, {
    needsOperator: /CERT|SIGNATURE/.test(code ?? ''),
  });
}
