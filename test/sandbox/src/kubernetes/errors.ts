import type { FieldError } from './fieldErrors';
import { aggregate } from './fieldErrors';
import type { ResourceType } from './objects';

type Named = Pick<ResourceType, 'group' | 'plural'>;

const reasons: Record<number, string> = {
  400: 'BadRequest',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'NotFound',
  405: 'MethodNotAllowed',
  409: 'Conflict',
  410: 'Expired',
  413: 'RequestEntityTooLarge',
  415: 'UnsupportedMediaType',
  422: 'Invalid',
  429: 'TooManyRequests',
  500: 'InternalError',
  503: 'ServiceUnavailable',
  504: 'Timeout',
};

/** A refusal, answered as a Kubernetes `Status`. */
export class StatusError extends Error {
  readonly code: number;
  readonly status: object;

  constructor(
    code: number,
    message: string,
    extra: { reason?: string; details?: object } = {},
  ) {
    super(message);
    this.code = code;
    this.status = {
      kind: 'Status',
      apiVersion: 'v1',
      metadata: {},
      status: 'Failure',
      message,
      reason: reasons[code],
      ...extra,
      code,
    };
  }
}

function qualified(name: string, group: string): string {
  return group ? `${name}.${group}` : name;
}

function subject({ plural, group }: Named, name: string): string {
  return `${qualified(plural, group)}${name ? ` "${name}"` : ''}`;
}

function details({ plural, group }: Named, name: string): { details: object } {
  return {
    details: {
      name: name || undefined,
      group: group || undefined,
      kind: plural,
    },
  };
}

export function notFound(type: Named, name: string): StatusError {
  return new StatusError(
    404,
    `${subject(type, name)} not found`,
    details(type, name),
  );
}

export function methodNotAllowed(): StatusError {
  return new StatusError(
    405,
    'the server does not allow this method on the requested resource',
  );
}

export function alreadyExists(type: Named, name: string): StatusError {
  return new StatusError(409, `${subject(type, name)} already exists`, {
    reason: 'AlreadyExists',
    ...details(type, name),
  });
}

export function conflict(
  type: Named,
  name: string,
  cause: string,
): StatusError {
  return new StatusError(
    409,
    `Operation cannot be fulfilled on ${subject(type, name)}: ${cause}`,
    details(type, name),
  );
}

export function forbidden(
  type: Named,
  name: string,
  cause: string,
): StatusError {
  return new StatusError(
    403,
    `${subject(type, name)} is forbidden: ${cause}`,
    details(type, name),
  );
}

export function invalid(
  { kind, group }: Pick<ResourceType, 'kind' | 'group'>,
  name: string,
  causes: FieldError[],
): StatusError {
  return new StatusError(
    422,
    `${qualified(kind, group)} "${name}" is invalid: ${aggregate(causes)}`,
    { details: { name, group, kind, causes } },
  );
}

export function internalError(cause: string): StatusError {
  return new StatusError(500, `Internal error occurred: ${cause}`, {
    details: { causes: [{ message: cause }] },
  });
}
