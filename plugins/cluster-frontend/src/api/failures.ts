import { ResponseError } from '@backstage/errors';

export function isNotFound(error: Error | null): boolean {
  return error instanceof ResponseError && error.statusCode === 404;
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
    : error.cause.message;
}
