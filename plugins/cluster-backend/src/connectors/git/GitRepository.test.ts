import { type GitServer, startGitServer } from '@slipway/sandbox';
import { difference, once } from 'lodash';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { append, host } from './__testUtils__/hosted';
import { deliverySchema } from './delivery';

jest.setTimeout(60_000);

let server: GitServer;
beforeAll(async () => {
  server = await startGitServer();
});
afterEach(() => server.setFaults({}));
afterAll(() => server.stop());

describe('a direct push', () => {
  it('changes the given files byte for byte, keeps modes, and names who asked and agreed', async () => {
    const { git, hosted } = host(server, {
      files: {
        '.gitattributes': '* text eol=lf\n',
        'old.txt': 'old',
        'run.sh': { mode: '100755', content: 'true' },
      },
    });
    const bytes = Buffer.from('\xef\xbb\xbfa\r\n\xff\n', 'latin1');
    const delivery = await git.commit(
      append('x', {
        approvers: ['user:default/admin', 'user:default/auditor'],
        change: async () => ({
          'new/é *.yml': bytes,
          'old.txt': null,
          'run.sh': 'false',
        }),
      }),
    );

    expect(hosted.read('new/é *.yml')).toEqual(bytes);
    expect(hosted.read('old.txt')).toBeUndefined();
    expect(hosted.text(['ls-tree', 'main', 'run.sh'])).toMatch(/^100755/);
    expect(hosted.messages()[0]).toBe(
      'Add x\n\nRequested-by: user:default/developer\nApproved-by: user:default/admin\nApproved-by: user:default/auditor\nSlipway-Request: request-x\n',
    );
    expect(deliverySchema.parse(delivery)).toMatchObject({
      commit: hosted.text(['rev-parse', 'main']),
      files: { 'old.txt': null, 'new/é *.yml': expect.any(String) },
    });
    expect(delivery?.review).toBeUndefined();
    expect(await git.holds(delivery!)).toBe(true);
  });

  it('makes no commit where nothing would change', async () => {
    const { git, hosted } = host(server, { files: { a: 'same' } });
    const change = async () => ({ a: 'same', absent: null });
    expect(await git.commit(append('x', { change }))).toBeUndefined();
    expect(hosted.messages()).toHaveLength(1);
  });

  it('finds its commit again after the answer was lost, and tells it from a longer id', async () => {
    const { git, hosted, connect } = host(server);
    server.setFaults({ losePushAnswers: true });
    await expect(git.commit(append('xy'))).rejects.toThrow(
      TargetUnavailableError,
    );
    server.setFaults({});
    const commit = hosted.text(['rev-parse', 'main']);
    await git.commit(append('x'));

    expect(await connect().commit(append('xy'))).toMatchObject({ commit });
    expect(`${hosted.read('list.txt')}`).toBe('a\nb\nc\nd\ne\nxy\nx\n');
  });

  it('is redone on the new head after a lost race', async () => {
    const { git, hosted } = host(server);
    const log = once(async () => hosted.commit({ 'list.txt': 'theirs\n' }));
    await git.commit(append('ours', { log }));
    expect(`${hosted.read('list.txt')}`).toBe('theirs\nours\n');
    expect(hosted.messages()).toHaveLength(3);
  });

  it('lands each request once when replicas push at the same time', async () => {
    const { git, hosted, connect } = host(server, {
      files: { 'list.txt': '' },
    });
    const other = connect();
    const results = await Promise.allSettled([
      git.commit(append('1')),
      other.commit(append('2')),
      git.commit(append('3')),
      other.commit(append('1')),
    ]);
    // A branch that is locked at that instant is a passing fault, which the caller retries.
    for (const [index, result] of results.entries()) {
      if (result.status === 'fulfilled') continue;
      if (!(result.reason instanceof TargetUnavailableError))
        throw result.reason;
      await git.commit(append('1231'[index]));
    }
    expect(`${hosted.read('list.txt')}`.split('\n').sort()).toEqual([
      '',
      '1',
      '2',
      '3',
    ]);
  });

  it('names the key to set when the branch is protected', async () => {
    const { git, hosted } = host(server, { protectedBranches: ['main'] });
    await expect(git.commit(append('x'))).rejects.toMatchObject({
      name: 'NotAllowedError',
      message: expect.stringMatching(
        /"git.push" to "review".*main is a protected branch/,
      ),
    });
    expect(hosted.messages()).toHaveLength(1);
  });

  it('is not made by a read-only target, nor for a cancelled request', async () => {
    const { git, hosted, connect } = host(server);
    await expect(connect({}, true).commit(append('x'))).rejects.toThrow(
      'read-only',
    );
    const log = () => Promise.reject(new Error('Cancelled'));
    await expect(git.commit(append('x', { log }))).rejects.toThrow('Cancelled');
    expect(hosted.messages()).toHaveLength(1);
  });
});

describe('a push for review', () => {
  const protectedBranches = ['main'];

  it('goes to one branch of its own, however often it is repeated', async () => {
    const { git, hosted, connect } = host(
      server,
      { protectedBranches },
      { push: 'review' },
    );
    const delivery = await git.commit(append('x'));
    hosted.commit({ other: 'file' });

    expect(delivery?.review).toBe('the branch slipway/request-x');
    expect(await connect().commit(append('x'))).toEqual(delivery);
    expect(hosted.reviews()).toEqual(['refs/heads/slipway/request-x']);
  });

  it('is one Gerrit change, however often it is repeated', async () => {
    const { git, hosted } = host(
      server,
      { protectedBranches },
      { push: 'gerrit' },
    );
    const delivery = await git.commit(append('x'));
    expect((await git.commit(append('x')))?.review).toBe(delivery?.review);

    const changeId = delivery?.review?.match(/I[0-9a-f]{40}$/);
    expect(hosted.reviews()).toEqual([`refs/changes/${changeId}`]);
    expect(await git.holds(delivery!)).toBe(false);
    hosted.merge(hosted.reviews()[0]);
    expect(await git.holds(delivery!)).toBe(true);
  });

  it.each(['merge', 'rebase', 'squash'] as const)(
    'is held after a %s, though others changed the same file',
    async how => {
      const { git, hosted, connect } = host(
        server,
        { protectedBranches },
        { push: 'review' },
      );
      const delivery = await git.commit(append('x'));
      hosted.commit({ 'list.txt': 'first\na\nb\nC\nd\ne\n' });
      const replica = connect();
      expect(await replica.holds(delivery!)).toBe(false);
      hosted.merge(hosted.reviews()[0], how);
      expect(await replica.holds(delivery!)).toBe(true);
    },
  );
});

it.each(['direct', 'review', 'gerrit'] as const)(
  'makes one commit for each part of a request, and finds each again, with push: %s',
  async push => {
    const { git, hosted } = host(server, {}, { push });
    const partOf = (part?: string) =>
      append(part ?? 'whole', { requestId: 'request', part });
    const commits = [];
    for (const part of ['servers', undefined, 'nodes']) {
      const before = hosted.reviews();
      const delivery = await git.commit(partOf(part));
      expect((await git.commit(partOf(part)))?.review).toBe(delivery?.review);
      expect(await git.holds(delivery!)).toBe(push === 'direct');

      const opened = difference(hosted.reviews(), before);
      expect(opened).toHaveLength(push === 'direct' ? 0 : 1);
      opened.forEach(review => hosted.merge(review));
      commits.push((await git.commit(partOf(part)))?.commit);
    }

    expect((await git.commit(partOf('servers')))?.commit).toBe(commits[0]);
    expect(`${hosted.read('list.txt')}`).toMatch(/e\nservers\nwhole\nnodes\n$/);
    const head = await git.head();
    expect(await git.hasCommitOf('request', head, 'nodes')).toBe(true);
    expect(await git.hasCommitOf('request', head, 'other')).toBe(false);
  },
);

describe('the head', () => {
  it('is fetched once for callers at the same time, and kept as long as they allow', async () => {
    const { git, hosted } = host(server, { branch: 'release/1.0' });
    const [first, second] = await Promise.all([git.head(), git.head()]);
    hosted.commit({ new: 'file' });

    expect(second).toBe(first);
    expect(await git.head({ maxAgeMs: 3_600_000 })).toBe(first);
    expect(`${await (await git.head()).read('new')}`).toBe('file');
  });

  it('follows a branch that somebody rewrote', async () => {
    const { git, hosted, connect } = host(server);
    hosted.commit({ dropped: 'file' });
    const delivery = await git.commit(append('x'));
    await git.head();
    hosted.text(['update-ref', 'refs/heads/main', 'main~2']);

    expect(await git.holds(delivery!)).toBe(false);
    expect(await connect().holds(delivery!)).toBe(false);
  });
});

it('tells whether the account may push, and pushes nothing to find out', async () => {
  const { git, hosted, connect } = host(server);
  expect(await git.missingRights()).toEqual([]);
  server.setFaults({ readOnly: true });
  expect(await git.missingRights()).toEqual([
    expect.stringMatching(/^push to http/),
  ]);
  expect(await connect({}, true).missingRights()).toEqual([]);
  expect(hosted.messages()).toHaveLength(1);
});
