import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';

const driverErrors = ['DatabaseError', 'SqliteError'];

/** An error's message for the pages. That of a database holds a statement and its values, and is for the log alone. */
export function explainError(thrown: unknown, logger: LoggerService): string {
  const error = toError(thrown);
  if (!driverErrors.includes(error.constructor.name)) {
    return error.message;
  }
  logger.error('A database statement failed', error);
  return "Slipway's database gave an error. The backend's log has it.";
}
