import { joinOpenStack, type OpenStack } from '@slipway/sandbox';
import { eventually } from './eventually';

const startPatienceMs = 180_000;

/**
 * A new project in the real Keystone and Neutron that `npm run test:system` runs, with stand-ins
 * for Nova and Glance. Each call takes over the catalog, so use one at a time.
 */
export async function startRealOpenStack(): Promise<OpenStack> {
  const given = process.env.SLIPWAY_TEST_OPENSTACK;
  if (!given) {
    throw new Error(
      'Keystone and Neutron are not running. Use `npm run test:system -- openstack`.',
    );
  }
  const services: Parameters<typeof joinOpenStack>[0] = JSON.parse(given);
  for (const url of [services.authUrl, services.networkUrl]) {
    await eventually(async () => (await fetch(url)).text(), startPatienceMs);
  }
  return joinOpenStack(services);
}
