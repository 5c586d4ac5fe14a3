/** One entry of a Status's `details.causes`. */
export interface FieldError {
  reason: string;
  message: string;
  field: string;
}

function show(value: unknown): string {
  return JSON.stringify(value ?? null);
}

export function required(field: string, detail?: string): FieldError {
  return {
    reason: 'FieldValueRequired',
    field,
    message: detail ? `Required value: ${detail}` : 'Required value',
  };
}

export function invalidValue(
  field: string,
  value: unknown,
  detail: string,
): FieldError {
  return {
    reason: 'FieldValueInvalid',
    field,
    message: `Invalid value: ${show(value)}: ${detail}`,
  };
}

export function unsupported(
  field: string,
  value: unknown,
  supported: string[],
): FieldError {
  const hint = supported.length
    ? `: supported values: ${supported.map(show).join(', ')}`
    : '';
  return {
    reason: 'FieldValueNotSupported',
    field,
    message: `Unsupported value: ${show(value)}${hint}`,
  };
}

export function notAllowed(field: string, detail: string): FieldError {
  return {
    reason: 'FieldValueForbidden',
    field,
    message: `Forbidden: ${detail}`,
  };
}

export function duplicate(field: string, value: unknown): FieldError {
  return {
    reason: 'FieldValueDuplicate',
    field,
    message: `Duplicate value: ${show(value)}`,
  };
}

export function tooLong(field: string, limit: number): FieldError {
  return {
    reason: 'FieldValueTooLong',
    field,
    message: `Too long: must have at most ${limit} bytes`,
  };
}

export function immutable(field: string, value: unknown): FieldError {
  return invalidValue(field, value, 'field is immutable');
}

/** Passes an absent value, like the optional fields that it is used for. */
export function oneOf(
  field: string,
  value: string | undefined,
  supported: string[],
): FieldError[] {
  return value === undefined || supported.includes(value)
    ? []
    : [unsupported(field, value, supported)];
}

export function describe({ field, message }: FieldError): string {
  return `${field}: ${message}`;
}

/** Prints as Go's aggregate error does: one error bare, several in brackets. */
export function aggregate(errors: FieldError[]): string {
  const lines = [...new Set(errors.map(describe))];
  return lines.length === 1 ? lines[0] : `[${lines.join(', ')}]`;
}
