import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { expiryStage } from './noticeExpiry';
import type { ConnectedTarget } from './Targets';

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
    const { description, missingRights } = await target.connection.check();
    const life = target.connection.credentialsLife();
    const line = [
      `${subject}: ${description}`,
      `missing rights: ${missingRights.join(', ') || 'none'}`,
      life
        ? `credentials expire ${life.expiresAt.toISOString()}`
        : 'credentials state no expiry',
    ].join('; ');
    const expiresSoon = life && expiryStage(life, Date.now());
    logger[missingRights.length > 0 || expiresSoon ? 'warn' : 'info'](line);
  } catch (error) {
    logger.warn(`${subject} cannot be used: ${toError(error).message}`);
  }
}
