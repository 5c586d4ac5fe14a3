import { createMockDirectory } from '@backstage/backend-test-utils';
import { UnsecuredJWT } from 'jose';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { rootCertificates } from 'node:tls';
import pRetry from 'p-retry';
import { KubernetesClient, loadKubeconfig } from '.';
import { Transport } from './Transport';

const things = { group: 'example.test', version: 'v1', plural: 'things' };
const folder = createMockDirectory();
const heard: (string | undefined)[] = [];
const server = createServer(({ headers }, response) => {
  heard.push(headers.authorization);
  response
    .writeHead(headers.authorization === 'Bearer revoked' ? 401 : 200)
    .end('{}');
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => {
  heard.length = 0;
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

function kubeconfig(
  user: object,
  { path = '', namespace = 'garden-a', name = 'a' } = {},
) {
  const { port } = server.address() as AddressInfo;
  const cluster = {
    server: `http://127.0.0.1:${port}${path}`,
    'insecure-skip-tls-verify': true,
  };
  return JSON.stringify({
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  });
}

function connect(files: Record<string, string>) {
  folder.setContent(files);
  return new KubernetesClient(loadKubeconfig(folder.resolve('kubeconfig')), {
    readOnly: false,
  });
}

it.each([
  ['a new token', () => kubeconfig({ token: 'new' }), 'new'],
  [
    "another account's file",
    () => kubeconfig({ token: 'new' }, { name: 'b' }),
    'new',
  ],
  [
    'the last good token while the file is half written',
    () => '{"users": [',
    'old',
  ],
])('uses %s on the next call', async (_, text, token) => {
  const client = connect({ kubeconfig: kubeconfig({ token: 'old' }) });
  folder.setContent({ kubeconfig: text() });
  await client.get(things, 'a');
  expect(heard).toEqual([`Bearer ${token}`]);
});

it('follows a token file, found beside the kubeconfig', async () => {
  const client = connect({
    kubeconfig: kubeconfig({ tokenFile: 'token' }),
    token: 'old\n',
  });
  await client.get(things, 'a');
  folder.addContent({ token: '\uFEFFnew\r\n' });
  await client.get(things, 'a');
  expect(heard).toEqual(['Bearer old', 'Bearer new']);
});

it('names a token file that is missing', () => {
  expect(() =>
    connect({ kubeconfig: kubeconfig({ tokenFile: 'token' }) }),
  ).toThrow('names the token file token, which does not exist.');
});

it('says why the new file is not used, once the old token is refused', async () => {
  const client = connect({ kubeconfig: kubeconfig({ token: 'revoked' }) });
  folder.setContent({ kubeconfig: 'kind: Shoot' });
  await expect(client.get(things, 'a')).rejects.toThrow(
    /refused the credentials.*has no contexts/,
  );
});

it.each([
  ['server', { path: '/other' }],
  ['namespace', { namespace: 'garden-b' }],
])('calls nobody while the file names another %s', async (what, place) => {
  const client = connect({ kubeconfig: kubeconfig({ token: 'old' }) });
  folder.setContent({ kubeconfig: kubeconfig({ token: 'other' }, place) });
  await expect(client.get(things, 'a')).rejects.toMatchObject({
    message: expect.stringContaining(`now names the ${what}`),
    needsOperator: true,
  });
  folder.setContent({ kubeconfig: kubeconfig({ token: 'new' }) });
  await client.get(things, 'a');
  expect(heard).toEqual(['Bearer new']);
});

it('knows when the token or the client certificate ends, whichever is first', () => {
  const [first, second] = rootCertificates;
  const endOf = (pem: string) => new Date(new X509Certificate(pem).validTo);
  const user = { 'client-certificate': 'client.crt' };
  const client = connect({ kubeconfig: kubeconfig(user), 'client.crt': first });
  expect(client.credentialsLife?.expiresAt).toEqual(endOf(first));

  folder.addContent({ 'client.crt': second });
  expect(client.credentialsLife?.expiresAt).toEqual(endOf(second));

  const token = new UnsecuredJWT({ iat: 1, exp: 2 }).encode();
  folder.addContent({ kubeconfig: kubeconfig({ ...user, token }) });
  expect(client.credentialsLife).toEqual({
    issuedAt: new Date(1000),
    expiresAt: new Date(2000),
  });
});

describe('a credential plugin', () => {
  const plugin = (script: string) =>
    kubeconfig({
      exec: { command: 'sh', args: ['-c', script, folder.resolve('answer')] },
    });
  const answer = (token: string) =>
    JSON.stringify({
      status: { token, expirationTimestamp: '2999-01-01T00:00:00Z' },
    });

  it('is asked again once its token is refused', async () => {
    const client = connect({
      kubeconfig: plugin('cat "$0"'),
      answer: answer('revoked'),
    });
    await expect(client.get(things, 'a')).rejects.toThrow(
      'refused the credentials',
    );
    folder.addContent({ answer: answer('new') });
    await client.get(things, 'a');
    expect(heard).toEqual(['Bearer revoked', 'Bearer new']);
  });

  it('that hangs makes the target unavailable, and is started once', async () => {
    folder.setContent({
      kubeconfig: plugin(
        'echo >> "$0.runs"; until [ -s "$0" ]; do sleep 0.05; done; cat "$0"',
      ),
    });
    const transport = new Transport(
      loadKubeconfig(folder.resolve('kubeconfig')),
      1000,
    );
    const call = () => transport.json({ method: 'GET', path: '/' });
    await expect(call()).rejects.toThrow('its credential plugin does not end');
    await expect(call()).rejects.toThrow('its credential plugin does not end');
    folder.addContent({ answer: answer('late') });
    await pRetry(call, { retries: 100, factor: 1, minTimeout: 50 });
    expect([
      heard,
      readFileSync(folder.resolve('answer.runs'), 'utf8'),
    ]).toEqual([['Bearer late'], '\n']);
  });
});
