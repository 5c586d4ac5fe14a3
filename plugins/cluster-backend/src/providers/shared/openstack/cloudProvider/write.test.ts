import { toJson } from '../../sourceTree';
import fc from 'fast-check';
import { anyOptions, awkwardText, seeded } from './__testUtils__/arbitraries';
import { parseGcfg } from './gcfg';
import { readCloudConf } from './read';
import { checkSignIn } from './signIn';
import { nestForRancher, rkeCloudProvider, writeCloudConf } from './write';

const place = {
  authUrl: 'https://keystone.test/v3',
  interface: 'public' as const,
};
const user = { username: 'k8s', userDomainName: 'Default', password: 'pw' };
const signIn = { ...place, ...user, projectId: '0123' };
const application = {
  ...place,
  applicationCredentialId: 'id',
  applicationCredentialSecret: 's',
  projectId: 'p',
};
const twoDomains = {
  ...place,
  ...user,
  projectName: 'shop',
  projectDomainId: 'retail',
};

function globalOf(text: string) {
  return (toJson(parseGcfg(text).sections) as any).global;
}

describe('writeCloudConf', () => {
  const options = {
    block_storage: { 'ignore-volume-az': true },
    load_balancer: {
      'monitor-max-retries': 3,
      'subnet-id': 's',
      'use-octavia': true,
    },
  };

  it('writes the sections in order, with text in quotes', () => {
    expect(writeCloudConf({ options, signIn }, 'in-tree')).toBe(
      `[Global]
auth-url = "https://keystone.test/v3"
username = "k8s"
password = "pw"
tenant-id = "0123"
domain-name = "Default"

[LoadBalancer]
use-octavia = true
subnet-id = "s"
monitor-max-retries = 3

[BlockStorage]
ignore-volume-az = true
`,
    );
  });

  it("leaves out the other provider's options, and credentials that the options hold", () => {
    const config = { options: { ...options, global: { password: 'mine' } } };
    expect(writeCloudConf(config, 'external')).toBe(
      '[LoadBalancer]\nsubnet-id = "s"\nmonitor-max-retries = 3\n',
    );
  });

  it.each([
    [
      'an application credential, with no scope',
      application,
      {
        'application-credential-id': 'id',
        'application-credential-secret': 's',
      },
    ],
    [
      'a user by id, with no domain',
      { ...place, userId: 'u', password: 'pw', projectId: 'p' },
      { 'user-id': 'u', password: 'pw', 'tenant-id': 'p' },
    ],
    [
      'two domains',
      twoDomains,
      {
        username: 'k8s',
        password: 'pw',
        'tenant-name': 'shop',
        'user-domain-name': 'Default',
        'tenant-domain-id': 'retail',
      },
    ],
    [
      'the default domain by name and by id',
      { ...twoDomains, projectDomainId: 'default' },
      {
        username: 'k8s',
        password: 'pw',
        'tenant-name': 'shop',
        'domain-name': 'Default',
      },
    ],
    [
      'the internal endpoints',
      { ...application, interface: 'internal' as const },
      {
        'application-credential-id': 'id',
        'application-credential-secret': 's',
        'os-endpoint-type': 'internal',
      },
    ],
  ])('writes %s', (_, given, expected) => {
    expect(
      globalOf(writeCloudConf({ options: {}, signIn: given }, 'external')),
    ).toEqual({ 'auth-url': place.authUrl, ...expected });
  });

  it.each(['in-tree', 'external'] as const)(
    'is read back for the %s provider',
    kind => {
      fc.assert(
        fc.property(anyOptions(kind), awkwardText, (chosen, password) => {
          const text = writeCloudConf(
            { options: chosen, signIn: { ...signIn, password } },
            kind,
          );
          expect(globalOf(text).password).toBe(password);
          expect(readCloudConf(text, { path: [], kind }).groups).toEqual(
            chosen,
          );
        }),
        seeded,
      );
    },
  );
});

describe('rkeCloudProvider', () => {
  it.each([
    ['plain', 'plain'],
    ['a#b; c', '"a#b; c"'],
    ['a"b', '"a\\"b"'],
    ['a\\b', '"a\\\\\\\\b"'],
    ['a`b#"', 'a`b#\\"'],
  ])('writes the password %s as %s', (password, written) => {
    expect(
      rkeCloudProvider(
        { options: {}, signIn: { ...signIn, password } },
        'in-tree',
      ),
    ).toMatchObject({
      name: 'openstack',
      openstackCloudProvider: { global: { password: written } },
    });
  });

  it('writes the whole file for a request timeout, which the block cannot carry', () => {
    const options = { metadata: { 'request-timeout': '30s' } };
    expect(rkeCloudProvider({ options }, 'in-tree')).toEqual({
      name: 'openstack',
      customCloudProvider: '[Metadata]\nrequest-timeout = "30s"\n',
    });
  });

  it('only names the external provider', () => {
    expect(rkeCloudProvider({ options: {}, signIn }, 'external')).toEqual({
      name: 'external',
    });
  });
});

it('nests a cluster.yml for Rancher, less its nodes', () => {
  expect(
    nestForRancher({
      cluster_name: 'shop',
      nodes: [],
      network: { plugin: 'canal' },
    }),
  ).toEqual({
    name: 'shop',
    rancher_kubernetes_engine_config: { network: { plugin: 'canal' } },
  });
});

describe('credentials that cannot be written', () => {
  it.each([
    [
      'a password that ends in a line break',
      { ...signIn, password: 'hunter2\n' },
      'line break',
    ],
    [
      'a carriage return',
      { ...signIn, password: 'hunter2\rx' },
      'in the password',
    ],
    [
      'half a character',
      { ...signIn, password: 'hunter2\ud83d' },
      'in the password',
    ],
    ['an application credential', application, '1.26 or later'],
    ['two domains', twoDomains, 'set projectId'],
    [
      'a client certificate',
      { ...signIn, clientCert: 'pem' },
      'client certificate',
    ],
  ])('the built-in provider refuses %s', (_, given, cause) => {
    const config = { options: {}, signIn: given };
    const findings = checkSignIn(config, 'in-tree');
    expect(findings).toMatchObject([
      { severity: 'error', message: expect.stringContaining(cause) },
    ]);
    expect(findings[0].message).not.toContain('hunter2');
    expect(() => writeCloudConf(config, 'in-tree')).toThrow(cause);
    expect(() => rkeCloudProvider(config, 'in-tree')).toThrow(cause);
  });

  it.each([
    [{ caCert: 'pem' }, {}, ['ca-file-missing']],
    [{ caCert: 'pem' }, { global: { 'ca-file': '/ca.pem' } }, []],
    [{ interface: 'internal' as const }, {}, ['interface-ignored']],
  ])(
    'with %j and %j, the built-in provider warns of %j',
    (extra, options, codes) => {
      const findings = checkSignIn(
        { options, signIn: { ...signIn, ...extra } },
        'in-tree',
      );
      expect(findings.map(({ code }) => code)).toEqual(codes);
    },
  );
});
