import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { ConnectedTarget } from './Targets';

const expiryNoticeMs = 14 * 24 * 3600_000;

/** Logs what a first try needs to know: where the target is, its missing rights and its expiry. */
export async function reportTarget(
  target: ConnectedTarget,
  logger: LoggerService,
): Promise<void> {
  const marks = [
    target.sandbox && 'sandbox stand-in',
    target.readOnly && 'read-only',
  ].filter(Boolean);
  const subject = `Target ${target.name}${marks.length ? ` (${marks.join(', ')})` : ''}`;
  try {
    const {
      description,
      missingRights,
      credentialsExpireAt: expiry,
    } = await target.connection.check();
    const line = [
      `${subject}: ${description}`,
      `missing rights: ${missingRights.join(', ') || 'none'}`,
      expiry
        ? `credentials expire ${expiry.toISOString()}`
        : 'credentials state no expiry',
    ].join('; ');
    const expiresSoon =
      expiry && expiry.getTime() - Date.now() < expiryNoticeMs;
    logger[missingRights.length > 0 || expiresSoon ? 'warn' : 'info'](line);
  } catch (error) {
    logger.warn(`${subject} cannot be used: ${toError(error).message}`);
  }
}
