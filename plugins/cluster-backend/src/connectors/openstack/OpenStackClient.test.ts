import { createMockDirectory } from '@backstage/backend-test-utils';
import { type OpenStackStandIn, startOpenStack } from '@slipway/sandbox';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { stringify } from 'yaml';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { clientOf, signInTo } from './__testUtils__/clients';

const folder = createMockDirectory();
const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => undefined,
    failure => failure,
  );

describe('against the stand-in', () => {
  let openStack: OpenStackStandIn;
  const connect = (config = {}, options = {}) =>
    clientOf({ ...signInTo(openStack), ...config }, options);
  const signIns = () =>
    openStack.requests.filter(line => line.includes('auth/tokens')).length;

  beforeAll(async () => {
    openStack = await startOpenStack({ tls: true, pageSize: 3 });
  });
  beforeEach(() => {
    openStack.setFaults({});
    openStack.requests.length = 0;
  });
  afterEach(() => jest.restoreAllMocks());
  afterAll(() => openStack.stop());

  it('reads every page of each service with one sign-in', async () => {
    const { nova, glance, neutron } = connect();
    const lists = await Promise.all([
      nova.servers(),
      glance.images(),
      neutron.ports(),
    ]);
    expect(lists.map(list => list.length)).toEqual([
      8,
      7,
      (await openStack.snapshot()).ports.length,
    ]);
    expect(signIns()).toBe(1);
  });

  it('signs in with an application credential', async () => {
    const { id, secret } = openStack.applicationCredential;
    const client = clientOf({
      authUrl: openStack.authUrl,
      applicationCredentialId: id,
      applicationCredentialSecret: secret,
    });
    expect(await client.project()).toMatchObject({
      ...openStack.project,
      region: openStack.region,
    });
  });

  it('renews a token that is refused, and one that nears its end', async () => {
    const { neutron } = connect();
    await neutron.subnets();
    openStack.expireTokens();
    expect(await neutron.subnets()).not.toEqual([]);
    expect(signIns()).toBe(2);

    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 58 * 60_000);
    await neutron.subnets();
    expect(signIns()).toBe(3);
  });

  it('trusts a private authority only if it is named', async () => {
    const { authUrl, ca } = openStack.tls!;
    folder.setContent({ 'ca.pem': ca });
    await expect(connect({ authUrl }).project()).rejects.toMatchObject({
      message: expect.stringContaining('Set "caFile"'),
      needsOperator: true,
    });
    expect(
      await connect({
        authUrl,
        caFile: folder.resolve('ca.pem'),
      }).nova.flavors(),
    ).toHaveLength(6);
  });

  it('takes up a changed clouds.yaml, unless it is broken or names another cloud', async () => {
    const { authUrl, username, password, projectName } = signInTo(openStack);
    const write = (fields: object) =>
      folder.setContent({
        'clouds.yaml': stringify({
          clouds: {
            lab: {
              auth: {
                auth_url: authUrl,
                username,
                password,
                project_name: projectName,
                ...fields,
              },
            },
          },
        }),
      });
    write({ password: 'out-of-date' });
    const client = clientOf({ cloudsYaml: folder.resolve('clouds.yaml') });
    const refusal = await failureOf(client.project());
    expect(refusal).toMatchObject({
      message: expect.stringContaining('refused the credentials'),
      needsOperator: true,
    });
    expect(refusal.message).not.toContain('out-of-date');

    write({});
    expect(await client.project()).toMatchObject(openStack.project);
    write({ password: null });
    expect(await client.project()).toMatchObject(openStack.project);
    write({ auth_url: openStack.tls!.authUrl });
    await expect(client.project()).rejects.toThrow(`not ${authUrl}`);
  });

  it('names the regions there are', async () => {
    await expect(
      connect({ region: 'regionone' }).nova.flavors(),
    ).rejects.toThrow(/Set "region" to one of: .*RegionOne/);
  });

  it('sends no write for a read-only target', async () => {
    const { nova, neutron } = connect({}, { readOnly: true });
    await expect(nova.deleteServer('any')).rejects.toThrow('read-only');
    await expect(
      neutron.createSecurityGroup({ name: 'a', description: '' }),
    ).rejects.toThrow('read-only');
    expect(openStack.requests).toEqual([]);
  });

  it.each([
    {
      name: 'a rate limit',
      faults: { status: 429, retryAfter: '7' },
      retryAfterMs: 7000,
    },
    {
      name: 'an older rate limit',
      faults: { status: 413, retryAfter: '2' },
      retryAfterMs: 2000,
    },
    { name: 'a gateway error', faults: { status: 502 } },
    // The first call reuses a connection, which may only have been idle.
    { name: 'a cut connection', faults: { down: true }, calls: 2 },
  ])(
    'leaves $name to the caller to retry',
    async ({ faults, retryAfterMs, calls = 1 }) => {
      openStack.setFaults({ ...faults, service: 'compute' });
      const failure = await failureOf(connect().nova.flavors());
      expect(failure).toBeInstanceOf(TargetUnavailableError);
      expect(failure).toMatchObject({ needsOperator: false, retryAfterMs });
      expect(
        openStack.requests.filter(line => line.includes('flavors')),
      ).toHaveLength(calls);
    },
  );

  it('gives up on a cloud that does not answer', async () => {
    openStack.setFaults({ delayMs: 60_000 });
    await expect(connect({}, { timeoutMs: 20 }).project()).rejects.toThrow(
      'did not answer within',
    );
  });

  it('starts a list again if it loses its place', async () => {
    openStack.setFaults({ status: 400, matching: 'marker', times: 1 });
    expect(await connect().nova.servers()).toHaveLength(8);
  });
});

describe('against an odd cloud', () => {
  let answer: RequestListener;
  let origin: string;
  let strayCalls = 0;
  const elsewhere = createServer((_, response) =>
    response.end(`${++strayCalls}`),
  );
  const server = createServer((request, response) => {
    if (!request.url!.endsWith('/auth/tokens'))
      return answer(request, response);
    const endpoints = ['One', 'Two'].flatMap(region =>
      ['public', 'internal'].map(side => ({
        region,
        interface: side,
        url: `${origin}/${region}/${side}/`,
      })),
    );
    const token = {
      expires_at: '2999-01-01T00:00:00.000000Z',
      project: { id: 'p', name: 'p' },
      catalog: [{ type: 'compute', endpoints }],
    };
    return response
      .setHeader('X-Subject-Token', 'the-token')
      .end(JSON.stringify({ token }));
  });
  const originOf = (each: typeof server) =>
    `http://127.0.0.1:${(each.address() as AddressInfo).port}`;
  const connect = (config: object = { region: 'One' }) =>
    clientOf({
      authUrl: origin,
      userId: 'u',
      password: 'x',
      projectId: 'p',
      ...config,
    });
  const flavor = (id: string) => ({ id, name: id, vcpus: 1, ram: 1, disk: 1 });

  beforeAll(async () => {
    await Promise.all(
      [server, elsewhere].map(each =>
        once(each.listen(0, '127.0.0.1'), 'listening'),
      ),
    );
    origin = originOf(server);
  });
  afterAll(() =>
    [server, elsewhere].forEach(each => each.close().closeAllConnections()),
  );

  it('picks the address by region and interface, and guesses no region', async () => {
    answer = ({ url }, response) =>
      response.end(JSON.stringify({ flavors: [flavor(url!)] }));
    const [{ id }] = await connect({
      region: 'Two',
      interface: 'internal',
    }).nova.flavors();
    expect(id).toBe('/Two/internal/flavors/detail');
    await expect(connect({}).nova.flavors()).rejects.toThrow(
      'Set "region" to one of: One, Two.',
    );
  });

  it('follows a link to another host on its own', async () => {
    const links = [
      { rel: 'next', href: `${originOf(elsewhere)}/flavors?marker=a` },
    ];
    answer = ({ url }, response) =>
      response.end(
        JSON.stringify(
          url!.endsWith('marker=a')
            ? { flavors: [flavor('b')] }
            : { flavors: [flavor('a')], flavors_links: links },
        ),
      );
    expect(await connect().nova.flavors()).toEqual([flavor('a'), flavor('b')]);
    expect(strayCalls).toBe(0);
  });

  it('follows no redirect', async () => {
    answer = (_, response) =>
      response.writeHead(307, { Location: originOf(elsewhere) }).end();
    await expect(connect().nova.flavors()).rejects.toThrow('a redirect');
    expect(strayCalls).toBe(0);
  });

  it.each([
    {
      name: 'a list without end',
      body: JSON.stringify({
        flavors: [flavor('a')],
        flavors_links: [{ rel: 'next', href: '?marker=a' }],
      }),
      cause: 'cannot be followed to its end',
    },
    {
      name: "a proxy's page",
      body: '<html>',
      cause: 'does not answer as that service does',
    },
    {
      name: 'a reply without the list',
      body: '{}',
      cause: 'does not answer as that service does',
    },
  ])('refuses $name', async ({ body, cause }) => {
    answer = (_, response) => response.end(body);
    await expect(connect().nova.flavors()).rejects.toThrow(cause);
  });

  it('quotes a refusal without the token and the user data', async () => {
    const message = `Bad value ${btoa('private')} with the-token.`;
    answer = (_, response) =>
      response.writeHead(400).end(JSON.stringify({ badRequest: { message } }));
    const call = connect().nova.createServer({
      name: 'a',
      flavorId: 'f',
      imageId: 'i',
      portId: 'p',
      metadata: {},
      userData: 'private',
    });
    await expect(call).rejects.toMatchObject({
      code: 400,
      message: 'Nova answered 400: Bad value *** with ***.',
    });
  });
});
