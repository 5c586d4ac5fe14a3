import { createMockDirectory } from '@backstage/backend-test-utils';
import { type GitServer, startGitServer } from '@slipway/sandbox';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { append, host } from './__testUtils__/hosted';

jest.setTimeout(60_000);

const password = 'p@ss wörd:#"$x';
const folder = createMockDirectory();
const caFile = folder.resolve('ca.pem');
let server: GitServer;
let model: ReturnType<typeof host>;

beforeAll(async () => {
  server = await startGitServer({
    tls: true,
    username: 'x-access-token',
    password,
  });
  folder.setContent({
    'ca.pem': `\ufeff${server.ca?.replace(/\r?\n/g, '\r\n')}`,
    '.gitconfig': '[url "bad:"]\ninsteadOf = https://\n',
  });
  model = host(server, {}, { caFile });
});
afterEach(() => {
  server.setFaults({});
  jest.restoreAllMocks();
});
afterAll(() => server.stop());

it("pushes over HTTPS with a token and a private CA, whatever the host's own Git config says", async () => {
  jest.replaceProperty(process, 'env', {
    ...process.env,
    HOME: folder.path,
    GIT_CONFIG_GLOBAL: folder.resolve('.gitconfig'),
  });
  await model
    .connect({ username: undefined, password: undefined, token: password })
    .commit(append('x'));
  expect(`${model.hosted.read('list.txt')}`).toMatch(/x\n$/);
});

it.each([
  {
    name: 'a server that is down',
    faults: { down: true },
    says: 'Cannot reach',
    lasts: false,
  },
  {
    name: 'an overloaded server',
    faults: { status: 503 },
    says: '503',
    lasts: false,
  },
  { name: 'a redirect', faults: { status: 301 }, says: 'Set "git.url"' },
  {
    name: 'a missing repository',
    faults: { status: 404 },
    says: 'no such repository',
  },
  {
    name: 'an account that may not push',
    faults: { readOnly: true },
    says: 'lacks the right',
  },
  {
    name: 'a wrong password',
    config: { password: `${password}!` },
    says: 'refused the credentials',
  },
  {
    name: 'an unknown CA',
    config: { caFile: undefined },
    says: 'set "git.caFile"',
  },
  {
    name: 'a missing branch',
    config: { branch: 'certificates' },
    says: 'Set "git.branch"',
  },
])('explains $name', async ({ faults = {}, config, says, lasts = true }) => {
  server.setFaults(faults);
  const failure = await model
    .connect(config)
    .commit(append('y'))
    .catch(error => error);
  expect(failure).toBeInstanceOf(TargetUnavailableError);
  expect(failure.message).toContain(says);
  expect(failure.message).not.toContain('p@ss');
  expect(failure.needsOperator).toBe(lasts);
});

it('refuses at once a file that cannot be read', () => {
  expect(() => model.connect({ caFile: folder.resolve('absent') })).toThrow(
    '"git.caFile"',
  );
});
