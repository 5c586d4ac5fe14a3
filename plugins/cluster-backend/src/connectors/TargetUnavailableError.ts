import { ServiceUnavailableError } from '@backstage/errors';

/**
 * The target cannot be reached, is overloaded, or refuses the credentials. It
 * says nothing about the request, so work that meets it waits and tries again.
 */
export class TargetUnavailableError extends ServiceUnavailableError {}
