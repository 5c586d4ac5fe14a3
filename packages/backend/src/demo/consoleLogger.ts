import { createConfigSecretEnumerator } from '@backstage/backend-defaults/rootConfig';
import { WinstonLogger } from '@backstage/backend-defaults/rootLogger';
import {
  coreServices,
  createServiceFactory,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import { loadConfigSchema } from '@backstage/config-loader';
import { format } from 'winston';

const terse = format.printf(({ level, message, plugin, service }) =>
  level === 'info'
    ? `${message}`
    : `${level} [${plugin ?? service}] ${message}`,
);

/**
 * Prints what Slipway has to say, and only the warnings of other plugins.
 * Setting LOG_LEVEL gives Backstage's full log instead.
 */
export const consoleLogger = createServiceFactory({
  service: coreServices.rootLogger,
  deps: { config: coreServices.rootConfig },
  async factory({ config }) {
    const logger = WinstonLogger.create({
      meta: { service: 'backstage' },
      level: 'warn',
      format: process.env.LOG_LEVEL ? WinstonLogger.colorFormat() : terse,
    });
    if (!process.env.LOG_LEVEL) {
      logger.setLevelOverrides([
        // Backstage's own services log these under each plugin's name.
        {
          matchers: {
            message:
              '/^(Created new signing key|Registered scheduled task|Task worker)/',
          },
          level: 'warn',
        },
        { matchers: { plugin: ['cluster', 'demo'] }, level: 'info' },
      ]);
    }

    // The default logger looks for schemas from the working directory, which
    // here is the user's and may lie outside the repository.
    const findSecrets = await createConfigSecretEnumerator({
      logger,
      dir: resolvePackagePath('backend'),
      schema: await loadConfigSchema({
        dependencies: [],
        packagePaths: [resolvePackagePath('backend', 'package.json')],
      }),
    });
    logger.addRedactions(findSecrets(config));
    return logger;
  },
});
