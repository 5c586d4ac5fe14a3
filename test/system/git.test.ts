import { type HostedRepository, startGitServer } from '@slipway/sandbox';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- The plugin does not export its connectors.
import {
  type GitConfig,
  gitConfigSchema,
  GitRepository,
} from '../../plugins/cluster-backend/src/connectors/git';
import { Cleanups } from './harness/Cleanups';
import { makeTemporaryFolder } from './harness/folders';
import {
  makeSshKey,
  type SshServer,
  startSshServer,
} from './harness/sshServer';

const cleanups = new Cleanups();
const folder = makeTemporaryFolder('ssh');
const at = (name: string) => join(folder, name);
const read = (name: string) => readFileSync(at(name), 'utf8');
let sshd: SshServer;
let model: HostedRepository;
let guarded: HostedRepository;

beforeAll(async () => {
  cleanups.add({ stop: async () => rmSync(folder, { recursive: true }) });
  const files = { 'list.txt': 'a\r\n' };
  const host = cleanups.add(await startGitServer({ dataDir: at('git') }));
  model = host.repository('model', { files });
  guarded = host.repository('guarded', { files, protectedBranches: ['main'] });
  ['host', 'client', 'stranger'].map(at).forEach(makeSshKey);
  sshd = cleanups.add(
    await startSshServer({
      folder,
      hostKey: at('host'),
      authorizedKeys: at('client.pub'),
    }),
  );
  writeFileSync(at('known hosts'), `${sshd.knownAs} ${read('host.pub')}`);
  writeFileSync(at('wrong hosts'), `${sshd.knownAs} ${read('stranger.pub')}`);
  writeFileSync(at('no hosts'), '');
});
afterAll(() => cleanups.run());

function connect(hosted: HostedRepository, changes: Partial<GitConfig> = {}) {
  const config = gitConfigSchema.parse({
    url: sshd.url + hosted.path,
    sshKeyFile: at('client'),
    knownHostsFile: at('known hosts'),
    ...changes,
  });
  return new GitRepository(config, { readOnly: false });
}

function append(git: GitRepository, line: string, log?: () => Promise<void>) {
  return git.commit({
    subject: `Add ${line}`,
    requestId: line,
    requester: 'user:default/developer',
    approvers: ['user:default/admin'],
    change: async head => ({
      'list.txt': `${await head.read('list.txt')}${line}\r\n`,
    }),
    log,
  });
}

it('redoes a push that lost a race, and makes no second commit for a repeat', async () => {
  const rival = jest
    .fn()
    .mockImplementationOnce(() => append(connect(model), 'theirs'));
  const delivery = await append(connect(model), 'ours', rival);

  expect(await append(connect(model), 'ours')).toEqual(delivery);
  expect(`${model.read('list.txt')}`).toBe('a\r\ntheirs\r\nours\r\n');
  expect(model.messages()).toHaveLength(3);
  expect(
    model.text(['log', '-1', '--format=%(trailers:key=Approved-by,valueonly)']),
  ).toBe('user:default/admin');
});

it('is refused by a protected branch, and then goes to review', async () => {
  await expect(append(connect(guarded), 'b')).rejects.toThrow('"git.push"');
  const git = connect(guarded, { push: 'gerrit' });
  const delivery = await append(git, 'b');

  expect(await git.holds(delivery!)).toBe(false);
  guarded.merge(guarded.reviews()[0], 'squash');
  expect(await git.holds(delivery!)).toBe(true);
});

it('takes a key that others can read, saved with CRLF and no final line break', async () => {
  writeFileSync(at('pasted'), read('client').trim().replaceAll('\n', '\r\n'), {
    mode: 0o644,
  });
  expect(
    await connect(model, { sshKeyFile: at('pasted') }).missingRights(),
  ).toEqual([]);
});

it.each([
  {
    name: 'another host key',
    changes: { knownHostsFile: at('wrong hosts') },
    says: '"git.knownHostsFile"',
  },
  {
    name: 'an unknown host',
    changes: { knownHostsFile: at('no hosts') },
    says: '"git.knownHostsFile"',
  },
  {
    name: 'a key that the server refuses',
    changes: { sshKeyFile: at('stranger') },
    says: '"git.sshKeyFile"',
  },
])('tells the operator of $name', async ({ changes, says }) => {
  await expect(connect(model, changes).head()).rejects.toMatchObject({
    needsOperator: true,
    message: expect.stringContaining(says),
  });
});

it('takes a server that has stopped for a passing fault', async () => {
  await sshd.stop();
  await expect(connect(model).head()).rejects.toMatchObject({
    needsOperator: false,
    message: expect.stringContaining('Connection refused'),
  });
});
