import { type OpenStack, startOpenStack } from '@slipway/sandbox';
import { Cleanups } from '../harness/Cleanups';
import { startRealOpenStack } from '../harness/openStack';

const cleanups = new Cleanups();
afterAll(() => cleanups.run());

// The same expectations hold both, which is what lets other tests trust the stand-ins.
describe.each([
  ['real', startRealOpenStack],
  ['stand-in', startOpenStack],
])('%s Keystone and Neutron', (_, start) => {
  const nowhere = '00000000-0000-4000-8000-000000000000';
  let cloud: OpenStack;
  let token = '';
  let networkUrl: string;

  async function send(method: string, url: string, body?: object) {
    const response = await fetch(url, {
      method,
      headers: { 'Content-Type': 'application/json', 'X-Auth-Token': token },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const { status, headers } = response;
    return { status, headers, body: text ? JSON.parse(text) : undefined };
  }

  const signIn = (auth: object) =>
    send('POST', `${cloud.authUrl}/auth/tokens`, { auth });
  const withPassword = (user: object = {}, project: object = {}) => ({
    identity: {
      methods: ['password'],
      password: {
        user: {
          name: cloud.users.clusters.username,
          password: cloud.users.clusters.password,
          domain: { name: 'Default' },
          ...user,
        },
      },
    },
    scope: {
      project: {
        name: cloud.project.name,
        domain: { id: 'default' },
        ...project,
      },
    },
  });
  const withCredential = (given: object = {}) => ({
    identity: {
      methods: ['application_credential'],
      application_credential: { ...cloud.applicationCredential, ...given },
    },
  });

  const neutron = (method: string, path: string, body?: object) =>
    send(method, `${networkUrl}/v2.0/${path}`, body);
  const post = (kind: string, fields: object) =>
    neutron('POST', `${kind.replaceAll('_', '-')}s`, { [kind]: fields });
  const make = async (kind: string, fields: object) =>
    (await post(kind, fields)).body[kind];
  const makePort = (fields: object = {}) =>
    make('port', { network_id: cloud.ids.network, ...fields });
  const postFloatingIp = (fields: object) =>
    post('floatingip', {
      floating_network_id: cloud.ids.externalNetwork,
      ...fields,
    });
  const postRule = async (fields: object) =>
    post('security_group_rule', {
      security_group_id: (await make('security_group', { name: 'same' })).id,
      direction: 'ingress',
      ...fields,
    });

  beforeAll(async () => {
    cloud = cleanups.add(await start());
    const { headers, body } = await signIn(withPassword());
    token = headers.get('X-Subject-Token') ?? '';
    networkUrl = body.token.catalog.find(
      ({ type }: { type: string }) => type === 'network',
    ).endpoints[0].url;
  });

  it.each([
    ['an application credential', 201, () => withCredential()],
    ['a wrong secret', 401, () => withCredential({ secret: 'wrong' })],
    ['an unknown credential', 404, () => withCredential({ id: 'abc' })],
    [
      'a credential with a scope',
      401,
      () => ({ ...withPassword(), ...withCredential() }),
    ],
    ['a wrong password', 401, () => withPassword({ password: 'wrong' })],
    ['a user with no domain', 400, () => withPassword({ domain: undefined })],
    [
      'a project with no domain',
      400,
      () => withPassword({}, { domain: undefined }),
    ],
    ["another's project", 401, () => withPassword({}, { name: 'admin' })],
  ])('answer %s with %i', async (_name, status, auth) => {
    expect((await signIn(auth())).status).toBe(status);
  });

  it.each([
    [
      404,
      'SubnetNotFound',
      () => neutron('GET', `subnets/${cloud.ids.network}`),
    ],
    [400, 'HTTPBadRequest', () => neutron('GET', 'ports?colour=red')],
    [400, 'HTTPBadRequest', () => post('security_group', { colour: 'red' })],
    [400, 'HTTPBadRequest', () => post('security_group', { tags: ['a'] })],
    [404, 'NetworkNotFound', () => post('port', { network_id: nowhere })],
    [
      400,
      'InvalidInput',
      () =>
        post('port', {
          network_id: cloud.ids.network,
          fixed_ips: [{ subnet_id: cloud.ids.isolatedSubnet }],
        }),
    ],
    [
      400,
      'BadRequest',
      () => postFloatingIp({ floating_network_id: cloud.ids.network }),
    ],
    [
      404,
      'ExternalGatewayForFloatingIPNotFound',
      async () =>
        postFloatingIp({
          port_id: (await makePort({ network_id: cloud.ids.isolatedNetwork }))
            .id,
        }),
    ],
    [
      409,
      'FloatingIPPortAlreadyAssociated',
      async () => {
        const { id } = await makePort();
        await postFloatingIp({ port_id: id });
        return postFloatingIp({ port_id: id });
      },
    ],
    [409, 'SecurityGroupRuleExists', () => postRule({ direction: 'egress' })],
    [
      409,
      'SecurityGroupRuleExists',
      () => postRule({ direction: 'egress', remote_ip_prefix: '0.0.0.0/0' }),
    ],
    [
      400,
      'SecurityGroupProtocolRequiredWithPorts',
      () => postRule({ port_range_min: 22, port_range_max: 22 }),
    ],
    [
      400,
      'SecurityGroupRuleParameterConflict',
      () => postRule({ remote_ip_prefix: '2001:db8::/32' }),
    ],
    [
      409,
      'SecurityGroupInUse',
      async () => {
        const { id } = await make('security_group', { name: 'used' });
        await makePort({ security_groups: [id] });
        return neutron('DELETE', `security-groups/${id}`);
      },
    ],
    [
      409,
      'OverQuota',
      async () => {
        await cloud.setQuotas({ floatingip: 0 });
        return postFloatingIp({}).finally(() =>
          cloud.setQuotas({ floatingip: -1 }),
        );
      },
    ],
  ])('refuse with %i %s (case %#)', async (status, type, call) => {
    expect(await call()).toMatchObject({
      status,
      body: { NeutronError: { type } },
    });
  });

  it('show a member the external network, but not its subnet', async () => {
    const names = async (collection: string) =>
      (await neutron('GET', collection)).body[collection]
        .map(({ name }: { name: string }) => name)
        .sort();
    expect(await names('networks')).toEqual(['isolated', 'nodes', 'public']);
    expect(await names('subnets')).toEqual(['isolated-subnet', 'nodes-subnet']);
  });

  it('link a full page to the next', async () => {
    const { ports, ports_links: links } = (await neutron('GET', 'ports')).body;
    expect(ports).toHaveLength(5);
    expect(links).toContainEqual({
      rel: 'next',
      href: expect.stringContaining(`marker=${ports[4].id}`),
    });
  });

  it('keep a floating IP whose port is deleted', async () => {
    const { id } = await makePort();
    const { floatingip } = (await postFloatingIp({ port_id: id })).body;
    await neutron('DELETE', `ports/${id}`);
    expect(
      (await neutron('GET', `floatingips/${floatingip.id}`)).body,
    ).toMatchObject({ floatingip: { port_id: null } });
  });

  it("hold a server's port for as long as the server lasts", async () => {
    const before = await cloud.snapshot();
    const { id, fixedAddresses } = await cloud.servers.create({
      name: 'brief',
    });
    expect(
      (await neutron('GET', `ports?device_id=${id}`)).body.ports,
    ).toMatchObject([{ fixed_ips: [{ ip_address: fixedAddresses[0] }] }]);
    await cloud.servers.remove(id);
    expect(await cloud.snapshot()).toEqual(before);
  });
});
