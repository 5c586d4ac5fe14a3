import { createBackend } from '@backstage/backend-defaults';
import type { BackendFeature } from '@backstage/backend-plugin-api';
import { consoleLogger } from './demo/consoleLogger';
import { demoPermissionPolicy } from './demo/permissionPolicy';
import { promptShutdown } from './demo/promptShutdown';
import { quietConfig } from './demo/quietConfig';
import { demoReadiness } from './demo/readiness';
import { demoSignIn } from './demo/signIn';

/** The demo portal. The benchmarks add a plugin of their own to it. */
export function startBackend(...extras: BackendFeature[]): void {
  const backend = createBackend();

  backend.add(import('@backstage/plugin-app-backend'));
  backend.add(import('@backstage/plugin-auth-backend'));
  backend.add(import('@backstage/plugin-catalog-backend'));
  backend.add(
    import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
  );
  backend.add(import('@backstage/plugin-events-backend'));
  backend.add(import('@backstage/plugin-notifications-backend'));
  backend.add(import('@backstage/plugin-permission-backend'));
  backend.add(import('@backstage/plugin-scaffolder-backend'));
  backend.add(import('@backstage/plugin-signals-backend'));

  backend.add(import('@slipway/plugin-cluster-backend'));
  backend.add(import('@slipway/plugin-catalog-backend-module-cluster'));
  backend.add(import('@slipway/plugin-scaffolder-backend-module-cluster'));

  backend.add(quietConfig);
  backend.add(consoleLogger);
  backend.add(promptShutdown);
  backend.add(demoPermissionPolicy);
  backend.add(demoReadiness);
  backend.add(demoSignIn);
  extras.forEach(feature => backend.add(feature));

  backend.start().catch((error: Error) => {
    console.error(error.message);
    process.exit(1);
  });
}
