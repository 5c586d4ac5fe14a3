import { createMockDirectory } from '@backstage/backend-test-utils';
import { gcpWorld, startGcp } from '@slipway/sandbox';
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';

/**
 * A stand-in for Google Cloud for one test file, with small pages. Any
 * connection to another host is stopped before it is made, and fails the test.
 * Where Google's discovery documents are at hand, it holds requests to them too.
 */
export function useGcp() {
  const folder = createMockDirectory();
  const strayHosts = [];
  const connect = Socket.prototype.connect;
  const world = {
    gcp: undefined,
    write(name, content) {
      const text =
        typeof content === 'string' ? content : JSON.stringify(content);
      writeFileSync(folder.resolve(name), text);
      return folder.resolve(name);
    },
    /** A target's `google`, with an account for each project. */
    google: (changes = {}) => ({
      serviceProject: gcpWorld.serviceProject,
      hostProject: gcpWorld.hostProject,
      keyFile: world.write('service.json', world.gcp.keys.service),
      hostKeyFile: world.write('host.json', world.gcp.keys.host),
      endpoints: world.gcp.url,
      ...changes,
    }),
  };

  beforeAll(async () => {
    world.gcp = await startGcp({
      operationMs: 2,
      accountLagMs: 40,
      pageSize: 2,
      discoveryDir: process.env.SLIPWAY_TEST_GOOGLE_DISCOVERY,
    });
    Socket.prototype.connect = function guarded(...args) {
      const { host } = args.flat()[0];
      if (host === '127.0.0.1') return connect.apply(this, args);
      strayHosts.push(host);
      throw new Error(`Tests do not call ${host}.`);
    };
  });

  afterEach(() => {
    world.gcp.setFaults({});
    world.gcp.deny(gcpWorld.serviceProject, []);
    world.gcp.deny(gcpWorld.hostProject, []);
    const called = strayHosts.splice(0);
    if (called.length > 0) throw new Error(`Tried to call ${called}.`);
  });

  afterAll(async () => {
    Socket.prototype.connect = connect;
    await world.gcp.stop();
  });

  return world;
}
