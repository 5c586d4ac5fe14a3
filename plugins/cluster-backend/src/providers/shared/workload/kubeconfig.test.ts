import fc from 'fast-check';
import { parse } from 'yaml';
import { kubeconfigOf, token } from './__testUtils__/kubeconfigOf';
import { acceptKubeconfig, endpointOf } from './kubeconfig';

const allowed = ['192.0.2.0/24', 'api.example'];
const accept = (text: string) => acceptKubeconfig(text, allowed);
const withUser = (user: object) => kubeconfigOf({ user });
const withCluster = (cluster: object) => kubeconfigOf({ cluster });
const withServer = (server: string) => withCluster({ server });

it('keeps only the current context, and of that only what signs in', () => {
  const { kubeconfig, server } = accept(
    kubeconfigOf({
      cluster: { server: 'https://API.example/k8s/c-1/', extensions: [] },
      user: { exec: null },
    }),
  );
  expect(server).toBe('https://api.example/k8s/c-1');
  expect(parse(kubeconfig).clusters).toEqual([
    { name: 'attached', cluster: { server } },
  ]);
  expect(parse(kubeconfig).users).toEqual([
    { name: 'attached', user: { token } },
  ]);
});

it.each([
  ['with CRLF and a BOM', `\ufeff${kubeconfigOf().replaceAll('\n', '\r\n')}`],
  ['as JSON', JSON.stringify(parse(kubeconfigOf()), null, '\t')],
  [
    'with one context and no current one',
    accept(kubeconfigOf()).kubeconfig.replace(/current-context.*/, ''),
  ],
])('reads a file %s as a clean one', (_name, text) => {
  expect(accept(text)).toEqual(accept(kubeconfigOf()));
});

it('stores any password so that it reads back the same', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), password => {
      const { kubeconfig } = accept(
        withUser({ token: null, username: 'admin', password }),
      );
      expect(endpointOf(kubeconfig, allowed).authorization).toBe(
        `Basic ${btoa(`admin:${password}`)}`,
      );
    }),
    { seed: 1 },
  );
});

it.each([
  ['"exec", which would run', withUser({ exec: { command: token } })],
  ['"auth-provider"', withUser({ 'auth-provider': { name: 'oidc' } })],
  ['"tokenFile", which names a file', withUser({ tokenFile: 'token' })],
  ['"client-key", which names a file', withUser({ 'client-key': 'key' })],
  [
    '"client-certificate", which names a file',
    withUser({ 'client-certificate': 'crt' }),
  ],
  [
    '"certificate-authority", which names a file',
    withCluster({ 'certificate-authority': 'ca' }),
  ],
  [
    '"proxy-url"',
    withCluster({ 'proxy-url': `http://u:${token}@api.example` }),
  ],
  ['acts as somebody else', withUser({ as: 'admin' })],
  ['not an https:// URL', withServer('http://api.example')],
  [
    'a user, a query or a fragment',
    withServer(`https://u:${token}@api.example`),
  ],
  ['a user, a query or a fragment', withServer('https://api.example/other?')],
  [
    `198.51.100.1, which this target does not allow. The platform team can add it to the target's "allow.servers"`,
    withServer('https://198.51.100.1'),
  ],
  [
    'api.example.test, which this target does not allow',
    withServer('https://api.example.test'),
  ],
  ['no usable "server"', withCluster({ server: null })],
  ['no usable "token"', withUser({ token: `${token}\nHost: other` })],
  [
    'no usable "certificate-authority-data"',
    withCluster({ 'certificate-authority-data': 'abcd' }),
  ],
  ['not a pair', withUser({ 'client-key-data': btoa(token) })],
  [
    'not a pair',
    withUser({
      'client-key-data': btoa(token),
      'client-certificate-data': 'abcd',
    }),
  ],
  ['blanked out', withUser({ token: 'REDACTED' })],
  ['no credentials', withUser({ token: '' })],
  ['no "current-context"', kubeconfigOf({ file: { 'current-context': '' } })],
  [
    'no context named "gone"',
    kubeconfigOf({ file: { 'current-context': 'gone' } }),
  ],
  [
    'more than one user named "ours"',
    kubeconfigOf({ file: { users: [{ name: 'ours' }, { name: 'ours' }] } }),
  ],
  ['not valid YAML, at line 2', `a: 1\ntoken: ${token}: b`],
  ['needs "clusters" and "contexts"', token],
  ['larger than 256 KiB', '#'.repeat(300_000)],
])('refuses a file with the words: %s', (says, text) => {
  expect(() => accept(text)).toThrow(
    expect.objectContaining({ name: 'InputError' }),
  );
  expect(() => accept(text)).toThrow(says);
  expect(() => accept(text)).not.toThrow(token);
});
