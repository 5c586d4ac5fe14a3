import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { once } from 'lodash';

/** In a portal without the notifications plugin, nothing may wait for a message to get out. */
export function optionalNotifications(
  notifications: NotificationService,
  logger: LoggerService,
): NotificationService {
  const mention = once(() =>
    logger.info('There is no notifications plugin, so nobody is notified.'),
  );
  return {
    async send(notification) {
      try {
        await notifications.send(notification);
      } catch (error) {
        // Backstage's client gives the status in words only.
        if (!toError(error).message.endsWith('status 404')) {
          throw error;
        }
        mention();
      }
    },
  };
}
