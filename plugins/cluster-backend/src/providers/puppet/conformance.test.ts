import { rotateTokenAction } from '@slipway/plugin-cluster-common/internal';
import { puppetProvider } from '.';
import { describeConformance } from '../shared/__testUtils__/conformance';
import {
  allowedServers,
  node,
  server,
  startWorld,
} from './__testUtils__/world';

jest.mock('./secrets/certificates', () =>
  jest.requireActual('./__testUtils__/world').keysMadeOnce(),
);
jest.setTimeout(180_000);

describeConformance('Puppet', puppetProvider, async () => {
  const world = await startWorld();
  const { config, git } = world;
  return {
    config,
    allowedServers,
    secrets: [config.git.password, 'PRIVATE KEY', 'ENC['],
    spec: world.specOf([server('cp1'), node('w1')]),
    otherSpec: world.specOf([server('cp2')], {}, 1),
    references: [],
    patch: { hiera: { 'k8s::manage_firewall': true } },
    action: rotateTokenAction,
    countsNodesOnly: true,
    textOf: files =>
      files
        .filter(({ path }) => path.endsWith('.yaml'))
        .map(({ path, content }) => `# ${path}\n${content}`)
        .join('\n'),
    afterSteps: async () => void (await world.run()),
    whileWaiting: () => world.run(),
    snapshot: async () => [world.tree()],
    setDown: down => git.setFaults({ down }),
    stop: world.stop,
  };
});
