import { maxImportBytes } from '@slipway/plugin-cluster-common';
import express, { type RequestHandler } from 'express';
import { omitBy } from 'lodash';
import type { z } from 'zod';
import {
  error,
  findingsFromZod,
  formatPath,
} from '../providers/shared/findings';
import { maxNesting } from '../providers/shared/limits';
import { FindingsError } from './FindingsError';

export function tooLarge(limit = maxImportBytes): FindingsError {
  return new FindingsError([
    error(
      'too-large',
      '',
      `The input is over the limit of ${limit / 1024 / 1024} MB.`,
    ),
  ]);
}

function explainBodyError(
  failure: Error & { type?: string },
  statedLimit?: number,
): FindingsError {
  return failure.type === 'entity.too.large'
    ? tooLarge(statedLimit)
    : new FindingsError([
        error(
          'not-json',
          '',
          `The body cannot be read as JSON: ${failure.message}`,
        ),
      ]);
}

/** A body that holds a file is allowed more than the file's `statedLimit`, for its escapes. */
export function jsonBody(
  limit = maxImportBytes,
  statedLimit?: number,
): RequestHandler {
  const parse = express.json({ limit });
  return (req, res, next) =>
    parse(req, res, failure =>
      next(failure && explainBodyError(failure, statedLimit)),
    );
}

// PostgreSQL cannot store the first, and canonical JSON has no form for the second.
// eslint-disable-next-line no-control-regex
const nulOrLoneSurrogate = /[\u0000\p{Surrogate}]/u;

function assertStorable(value: unknown, path: PropertyKey[]): void {
  const refuse = (code: string, message: string): never => {
    throw new FindingsError([error(code, formatPath(path), message)]);
  };
  if (typeof value === 'string' && nulOrLoneSurrogate.test(value)) {
    refuse(
      'not-text',
      'This holds a NUL or a broken character. Save it as UTF-8 text.',
    );
  }
  if (typeof value === 'number' && !Number.isFinite(value)) {
    refuse('number-too-large', 'The number is too large.');
  }
  if (typeof value !== 'object' || value === null) {
    return;
  }
  if (path.length > maxNesting) {
    refuse(
      'too-deep',
      `The input is nested more than ${maxNesting} levels deep.`,
    );
  }
  for (const [key, child] of Array.isArray(value)
    ? value.entries()
    : Object.entries(value)) {
    if (key === '__proto__') {
      refuse('field-unknown', 'No field may be named __proto__.');
    }
    assertStorable(key, path);
    assertStorable(child, [...path, key]);
  }
}

/** Parses a body, query or path, and refuses it with a finding for each wrong field. */
export function parseInput<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
): Value {
  assertStorable(input, []);
  const result = schema.safeParse(input);
  if (!result.success) {
    throw new FindingsError(findingsFromZod(result.error));
  }
  return result.data;
}

/** A parameter that is left blank, as in `?q=&health=`, is not given. */
export function parseQuery<Value>(
  schema: z.ZodType<Value>,
  query: object,
): Value {
  return parseInput(
    schema,
    omitBy(query, value => value === ''),
  );
}
