import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { images } from './seed';
import { startOpenStack } from './startOpenStack';
import type { OpenStackStandIn } from './types';

const dataDir = mkdtempSync(join(tmpdir(), 'slipway-openstack-'));
let cloud: OpenStackStandIn;
let token = '';

async function send(method: string, path: string, body?: object, minor = 52) {
  const response = await fetch(new URL(path, cloud.authUrl), {
    method,
    headers: {
      'Content-Type': 'application/json',
      Connection: 'close',
      'X-Auth-Token': token,
      'OpenStack-API-Version': `compute 2.${minor}`,
    },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  const json = text.startsWith('{') ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, text, json };
}

async function signIn() {
  const { headers } = await send('POST', '/identity/v3/auth/tokens', {
    auth: {
      identity: {
        methods: ['application_credential'],
        application_credential: cloud.applicationCredential,
      },
    },
  });
  token = headers.get('X-Subject-Token') ?? '';
}

function boot(fields: object, minor?: number) {
  const server = {
    name: 'new',
    flavorRef: '3',
    imageRef: images[0].id,
    networks: [{ uuid: cloud.ids.network }],
    ...fields,
  };
  return send('POST', '/compute/v2.1/servers', { server }, minor);
}

beforeAll(async () => {
  cloud = await startOpenStack({ dataDir });
  await signIn();
}, 30_000);
afterEach(() => cloud.setFaults({}));
afterAll(async () => {
  await cloud.stop();
  rmSync(dataDir, { recursive: true });
});

describe('the stand-in for Nova', () => {
  it.each([
    ['tags before 2.52', { tags: ['a'] }, 51, 400, "'tags' was unexpected"],
    ['a tag with a slash', { tags: ['a/b'] }, 52, 400, 'tags'],
    ['a microversion that it lacks', {}, 99, 406, 'maximum is 2.93'],
    ['a flavor by name', { flavorRef: 'm1.medium' }, 52, 400, 'not be found'],
    ['a flavor too small', { flavorRef: '1' }, 52, 400, 'memory is too small'],
    ['no disk at all', { flavorRef: '6' }, 52, 403, 'volume-backed'],
    ['an inactive image', { imageRef: images[6].id }, 52, 400, 'not active'],
    ['an unknown key pair', { key_name: 'none' }, 52, 400, 'key_name'],
    ['an unknown zone', { availability_zone: 'none' }, 52, 400, 'zone'],
  ])('refuses %s', async (_, fields, minor, status, message) => {
    expect(await boot(fields, minor)).toMatchObject({
      status,
      text: expect.stringContaining(message),
    });
  });

  it('refuses a server beyond the quota', async () => {
    await cloud.setQuotas({ cores: 17 });
    const { json } = await boot({});
    await cloud.setQuotas({ cores: -1 });
    expect(json.forbidden.message).toBe(
      'Quota exceeded for cores: Requested 2, but already used 16 of 17 cores',
    );
  });

  it('reads the name filter as a regular expression', async () => {
    const namesFor = async (name: string) =>
      (await send('GET', `/compute/v2.1/servers?name=${name}`)).json.servers
        .map((server: { name: string }) => server.name)
        .sort();
    expect(await namesFor('spare-1')).toEqual(['spare-1', 'spare-10']);
    expect(await namesFor('^spare-1$')).toEqual(['spare-1']);
    expect(await namesFor('^twin$')).toEqual(['twin', 'twin']);
  });

  it('links a full page to the rest', async () => {
    const first = (await send('GET', '/compute/v2.1/servers/detail')).json;
    const rest = (await send('GET', first.servers_links[0].href)).json;
    expect([first.servers.length, rest.servers.length]).toEqual([5, 3]);
    expect(rest.servers_links).toBeUndefined();
  });

  it('removes the port that it made, and unbinds one that it was given', async () => {
    const before = await cloud.snapshot();
    const { port } = (
      await send('POST', '/networking/v2.0/ports', {
        port: { network_id: cloud.ids.network },
      })
    ).json;
    const networks = [{ port: port.id }, { uuid: cloud.ids.network }];
    const { server } = (await boot({ networks })).json;
    expect((await boot({ networks })).status).toBe(409);

    await cloud.servers.remove(server.id);
    const path = `/networking/v2.0/ports/${port.id}`;
    expect((await send('GET', path)).json.port.device_id).toBe('');
    await send('DELETE', path);
    expect(await cloud.snapshot()).toEqual(before);
  });

  it('ends a build in ERROR when told to', async () => {
    cloud.setFaults({ failServers: ['doomed'] });
    const server = await cloud.servers.create({ name: 'doomed' });
    expect(server).toMatchObject({ status: 'ERROR', fixedAddresses: [] });
    await cloud.servers.remove(server.id);
  });
});

describe('the stand-in for Glance', () => {
  it('links to the next page without the path that it is served under', async () => {
    const { next } = (await send('GET', '/image/v2/images')).json;
    expect((await send('GET', `/image${next}`)).json.images).toHaveLength(2);
  });
});

describe('the stand-in cloud', () => {
  it('can carry a write out and lose its answer', async () => {
    cloud.setFaults({ loseAnswers: true, matching: 'POST /compute', times: 1 });
    await expect(boot({ name: 'unheard' })).rejects.toThrow();
    expect(await cloud.servers.list()).toContainEqual(
      expect.objectContaining({ name: 'unheard' }),
    );
  });

  it('fails one service and spares the others', async () => {
    cloud.setFaults({ status: 503, service: 'network' });
    expect((await send('GET', '/networking/v2.0/subnets')).status).toBe(503);
    expect((await send('GET', '/compute/v2.1/servers/detail')).status).toBe(
      200,
    );
  });

  it('refuses a token that has expired', async () => {
    cloud.expireTokens();
    expect((await send('GET', '/compute/v2.1/limits')).status).toBe(401);
    await signIn();
    expect((await send('GET', '/compute/v2.1/limits')).status).toBe(200);
  });

  it('keeps its address and all that it holds across a restart', async () => {
    const { authUrl, ids } = cloud;
    const before = await cloud.snapshot();
    await cloud.stop();
    cloud = await startOpenStack({ dataDir });
    expect(cloud).toMatchObject({ authUrl, ids });
    expect(await cloud.snapshot()).toEqual(before);
  });
});
