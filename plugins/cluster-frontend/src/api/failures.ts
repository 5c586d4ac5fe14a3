import { ResponseError } from '@backstage/errors';
import { readable } from '../ui/format';

export function isNotFound(error: Error | null): boolean {
  return error instanceof ResponseError && error.statusCode === 404;
}

export function isNotPermitted(error: Error | null): boolean {
  return error instanceof ResponseError && error.statusCode === 403;
}

export function nullIfNotFound(error: Error): null {
  if (isNotFound(error)) {
    return null;
  }
  throw error;
}

/** The cause, then the next action. */
export function explainFailure(error: Error): string {
  // This is how `fetch` reports that no answer came.
  if (error instanceof TypeError) {
    return 'The portal cannot be reached. Check your connection.';
  }
  if (!(error instanceof ResponseError)) {
    return error.message;
  }
  return error.statusCode === 401
    ? 'You are no longer signed in. Reload the page to sign in again.'
    : readable(error.cause.message);
}
