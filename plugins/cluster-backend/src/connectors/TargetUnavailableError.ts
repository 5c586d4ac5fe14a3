import { ServiceUnavailableError } from '@backstage/errors';

/**
 * The target cannot be reached, is overloaded, or refuses the credentials. It
 * says nothing about the request, so work that meets it waits and tries again.
 */
export class TargetUnavailableError extends ServiceUnavailableError {
  /** How long the target asked to be left alone. */
  readonly retryAfterMs?: number;
  /** It will not pass until somebody acts, as with an expired token. */
  readonly needsOperator: boolean;

  constructor(
    message: string,
    options: { retryAfterMs?: number; needsOperator?: boolean } = {},
  ) {
    super(message);
    this.retryAfterMs = options.retryAfterMs;
    this.needsOperator = options.needsOperator ?? false;
  }
}
