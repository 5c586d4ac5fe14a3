import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import authPlugin from '@backstage/plugin-auth-backend';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import request from 'supertest';
import { demoSignIn } from './signIn';

jest.setTimeout(60_000);

function startAuth(host: string | undefined) {
  const data = {
    app: { baseUrl: 'http://localhost' },
    backend: { baseUrl: 'http://localhost', listen: { host } },
    auth: { providers: { demo: { users: ['developer'] } } },
  };
  const entities = ['developer', 'unlisted'].map(name => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'User',
    metadata: { name, namespace: 'default' },
  }));
  return startTestBackend({
    features: [
      authPlugin,
      demoSignIn,
      mockServices.rootConfig.factory({ data }),
      catalogServiceMock.factory({ entities }),
    ],
  });
}

it.each([
  {
    name: 'signs in a listed user',
    headers: { 'x-demo-user': 'developer' },
    status: 200,
    user: 'user:default/developer',
  },
  { name: 'refuses a call that names nobody', headers: {}, status: 401 },
  {
    name: 'refuses a catalog user who is not listed',
    headers: { 'x-demo-user': 'unlisted' },
    status: 401,
  },
  {
    name: 'refuses a page that was served under another host name',
    headers: { 'x-demo-user': 'developer', host: 'portal.example' },
    status: 401,
  },
])('$name', async ({ headers, status, user }) => {
  const { server } = await startAuth('127.0.0.1');

  const answer = await request(server)
    .get('/api/auth/demo/refresh')
    .set(headers);

  expect(answer.status).toBe(status);
  expect(answer.body.backstageIdentity?.identity.userEntityRef).toBe(user);
});

it.each(['0.0.0.0', undefined])(
  'does not start when backend.listen.host is %s',
  async host => {
    await expect(startAuth(host)).rejects.toThrow(
      'backend.listen.host must be 127.0.0.1',
    );
  },
);
