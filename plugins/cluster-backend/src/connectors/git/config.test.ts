import { gitConfigSchema, parseAddress } from './config';

const https = { url: 'https://git.example/ops/model.git' };
const ssh = {
  url: 'git@git.example:ops/model.git',
  sshKeyFile: 'key',
  knownHostsFile: 'hosts',
};

it.each([
  { name: 'takes a token', config: { ...https, token: 't' }, at: [] },
  { name: 'takes SSH', config: ssh, at: [] },
  {
    name: 'takes plain HTTP on loopback',
    config: { url: 'http://127.0.0.1:1/m' },
    at: [],
  },
  {
    name: 'refuses plain HTTP elsewhere',
    config: { url: 'http://git.example/m' },
    at: ['url'],
  },
  {
    name: 'refuses a token in the URL',
    config: { url: 'https://t@git.example/m' },
    at: ['url'],
  },
  {
    name: 'refuses a password in the URL',
    config: { ...ssh, url: 'ssh://u:p@git.example/m' },
    at: ['url'],
  },
  {
    name: 'refuses a local folder',
    config: { url: 'file:///srv/m' },
    at: ['url'],
  },
  {
    name: 'refuses a remote helper',
    config: { url: 'ext::true' },
    at: ['url'],
  },
  { name: 'refuses an option as a URL', config: { url: '-o:x' }, at: ['url'] },
  {
    name: 'refuses a refspec as a branch',
    config: { ...https, branch: '+a:b' },
    at: ['branch'],
  },
  {
    name: 'needs known hosts',
    config: { ...ssh, knownHostsFile: undefined },
    at: ['knownHostsFile'],
  },
  {
    name: 'needs a user with a password',
    config: { ...https, password: 'p' },
    at: ['username'],
  },
  {
    name: 'refuses a token beside a password',
    config: { ...https, password: 'p', token: 't' },
    at: ['token'],
  },
  {
    name: 'refuses a key that would go unused',
    config: { ...ssh, token: 't' },
    at: ['token'],
  },
])('$name', ({ config, at }) => {
  const issues = gitConfigSchema.safeParse(config).error?.issues ?? [];
  expect(issues.map(({ path }) => path.join('.'))).toEqual(at);
});

it.each([
  https.url,
  ssh.url,
  'ssh://git@Git.example:29418/ops/model',
  'https://git.example/ops/model/',
])('knows %s as the same place', url => {
  expect(parseAddress(url)?.place).toBe('git.example/ops/model');
});
