import type { LoggerService } from '@backstage/backend-plugin-api';
import { checkUp } from './checkUp';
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
  const { reachable, description, error, missingRights, credentials, advice } =
    await checkUp(target);
  if (!reachable) {
    logger.warn(`${subject} cannot be used: ${error}`);
    return;
  }
  const line = [
    `${subject}: ${description}`,
    `missing rights: ${missingRights.join(', ') || 'none'}`,
    credentials
      ? `credentials expire ${credentials.expiresAt}`
      : 'credentials state no expiry',
  ].join('; ');
  logger[advice.length > 0 ? 'warn' : 'info'](line);
}
