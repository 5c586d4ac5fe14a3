import { mockServices } from '@backstage/backend-test-utils';
import { DefaultNotificationService } from '@backstage/plugin-notifications-node';
import { optionalNotifications } from './optionalNotifications';

const message = {
  recipients: { type: 'broadcast' },
  payload: { title: 'Approved' },
} as const;

function answering(status: number) {
  jest
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async () => new Response(null, { status }));
  const logger = mockServices.logger.mock();
  const client = DefaultNotificationService.create({
    auth: mockServices.auth(),
    discovery: mockServices.discovery(),
  });
  return { logger, notifications: optionalNotifications(client, logger) };
}

afterEach(() => jest.restoreAllMocks());

it('does without the plugin, and says so once', async () => {
  const { logger, notifications } = answering(404);
  await notifications.send(message);
  await notifications.send(message);
  expect(logger.info).toHaveBeenCalledTimes(1);
});

it('passes on the failure of a plugin that is there', async () => {
  await expect(answering(503).notifications.send(message)).rejects.toThrow(
    '503',
  );
});
