import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { ConfigSources } from '@backstage/config-loader';

/** The files that `--config` names, read once and without printing their list. */
export const quietConfig = createServiceFactory({
  service: coreServices.rootConfig,
  deps: {},
  factory: () =>
    ConfigSources.toConfig(ConfigSources.default({ watch: false })),
});
