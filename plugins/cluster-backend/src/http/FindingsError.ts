import { serializeError } from '@backstage/errors';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { ErrorRequestHandler } from 'express';

const errorNames = {
  400: 'InputError',
  403: 'NotAllowedError',
  404: 'NotFoundError',
  409: 'ConflictError',
} as const;

export type RefusalStatus = keyof typeof errorNames;

const errorsInMessage = 5;

export function describeErrors(findings: Finding[]): string {
  const errors = findings.filter(finding => finding.severity === 'error');
  const sentences = errors
    .slice(0, errorsInMessage)
    .map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const rest = errors.length - sentences.length;
  return [...sentences, ...(rest > 0 ? [`And ${rest} more.`] : [])].join('\n');
}

/** A refusal that a form can show field by field. */
export class FindingsError extends Error {
  constructor(
    readonly findings: Finding[],
    readonly statusCode: RefusalStatus = 400,
  ) {
    super(describeErrors(findings));
    this.name = errorNames[statusCode];
  }
}

/** Answers with Backstage's error body, and the findings at its top. */
export const findingsErrorHandler: ErrorRequestHandler = (
  error,
  req,
  res,
  next,
) => {
  if (!(error instanceof FindingsError)) {
    next(error);
    return;
  }
  res.status(error.statusCode).json({
    error: serializeError(error),
    request: { method: req.method, url: req.url },
    response: { statusCode: error.statusCode },
    findings: error.findings,
  });
};
