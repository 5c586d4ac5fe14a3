import { snakeCase } from 'lodash';
import type { Api, Json } from './types';

const statusNames: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};
const detailReasons: Record<string, string> = {
  accessNotConfigured: 'SERVICE_DISABLED',
  rateLimitExceeded: 'RATE_LIMIT_EXCEEDED',
};

export class GoogleError extends Error {
  readonly status: number;
  readonly reason: string;

  constructor(status: number, reason: string, message: string) {
    super(message);
    this.status = status;
    this.reason = reason;
  }

  /** The reason as an operation spells it. */
  get code(): string {
    return this.reason === 'notFound'
      ? 'RESOURCE_NOT_FOUND'
      : snakeCase(this.reason).toUpperCase();
  }

  /** The older APIs give a list of reasons, and the newer ones a status name. */
  bodyFor(api: Api | undefined): Json {
    const { status: code, reason, message } = this;
    const detail = detailReasons[reason];
    const details = detail && [
      { '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: detail },
    ];
    if (api === 'compute' || api === 'dns' || api === 'storage') {
      const errors = [
        { message, domain: detail ? 'usageLimits' : 'global', reason },
      ];
      return { error: { code, message, errors, details } };
    }
    const status = code === 409 ? this.code : (statusNames[code] ?? 'INTERNAL');
    return { error: { code, message, status, details } };
  }
}

export const invalid = (message: string): GoogleError =>
  new GoogleError(400, 'invalid', message);

export const notFound = (path: string): GoogleError =>
  new GoogleError(404, 'notFound', `The resource '${path}' was not found`);

export const alreadyExists = (path: string): GoogleError =>
  new GoogleError(
    409,
    'alreadyExists',
    `The resource '${path}' already exists`,
  );

export const conditionNotMet = (message: string): GoogleError =>
  new GoogleError(412, 'conditionNotMet', message);

export const rateLimited = (api: Api): GoogleError =>
  new GoogleError(
    api === 'compute' ? 403 : 429,
    'rateLimitExceeded',
    'Rate Limit Exceeded',
  );

export function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw invalid(message);
}
