import { type GitServer, startGitServer } from '@slipway/sandbox';
import { append, host } from './__testUtils__/hosted';
import type { Snapshot } from './Snapshot';

jest.setTimeout(60_000);

const bytes = Buffer.from([0xff, 0, 13, 10, 10]);
let server: GitServer;
let model: ReturnType<typeof host>;
let head: Snapshot;

beforeAll(async () => {
  server = await startGitServer();
  model = host(server, {
    files: {
      'a/bytes': bytes,
      'a/b/empty': '',
      'ab/größe 1.yml': 'x: 1\r\n',
      large: Buffer.alloc(4 * 2 ** 20 + 1),
      link: { mode: '120000', content: 'a' },
    },
  });
  head = await model.git.head();
});
afterAll(() => server.stop());

it('reads files as they are, and leaves out those that are not there', async () => {
  const files = await head.readAll([
    'a/bytes',
    'a/b/empty',
    'no/such',
    'ab/größe 1.yml',
  ]);
  expect(Object.fromEntries(files)).toEqual({
    'a/bytes': bytes,
    'a/b/empty': Buffer.alloc(0),
    'ab/größe 1.yml': Buffer.from('x: 1\r\n'),
  });
});

it('lists a folder, flat or deep', () => {
  const list = (...args: Parameters<Snapshot['list']>) =>
    head.list(...args)?.map(({ kind, path }) => `${kind} ${path}`);
  expect(list('')).toEqual([
    'folder a',
    'folder ab',
    'file large',
    'link link',
  ]);
  expect(list('a')).toEqual(['folder a/b', 'file a/bytes']);
  expect(list('a', { recursive: true })).toEqual([
    'folder a/b',
    'file a/b/empty',
    'file a/bytes',
  ]);
  expect(list('absent')).toBeUndefined();
});

it('refuses a file that is too large', async () => {
  await expect(head.read('large')).rejects.toThrow('larger than the 4 MiB');
});

it.each([
  ['../outside', 'not a path inside'],
  ['a/../large', 'not a path inside'],
  ['/a/bytes', 'not a path inside'],
  ['.GIT/config', 'not a path inside'],
  ['a\nb', 'not a path inside'],
  ['link', 'link is a symbolic link'],
  ['link/bytes', 'link is a symbolic link'],
  ['a/bytes/below', 'a/bytes is a file'],
  ['a', 'a is a folder'],
])('neither reads nor writes %j', async (path, says) => {
  await expect(head.read(path)).rejects.toThrow(says);
  const change = async () => ({ [path]: 'x' });
  await expect(model.git.commit(append('x', { change }))).rejects.toThrow(says);
});
