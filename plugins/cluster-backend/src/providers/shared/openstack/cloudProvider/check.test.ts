import fc from 'fast-check';
import { seeded } from './__testUtils__/arbitraries';
import { checkCloudOptions, cloudIdsOf, pinCloudOptions } from './check';

const path = ['cloudProvider'];
const lb = (options: object) => ({ load_balancer: options });
const monitor = {
  'create-monitor': true,
  'monitor-delay': '1m',
  'monitor-timeout': '30s',
  'monitor-max-retries': 3,
};

function check(groups: any, kind: any = 'in-tree') {
  return checkCloudOptions(groups, { kind, path });
}

describe('checkCloudOptions', () => {
  it.each([
    ['no options', undefined, 'in-tree'],
    ['a complete monitor', lb(monitor), 'in-tree'],
    [
      "a monitor with the controller's defaults",
      lb({ 'create-monitor': true }),
      'external',
    ],
    ['Octavia with the controller', lb({ 'use-octavia': true }), 'external'],
    [
      'ovn with its method',
      lb({ 'lb-provider': 'ovn', 'lb-method': 'SOURCE_IP_PORT' }),
      'external',
    ],
    [
      'a request timeout',
      { metadata: { 'request-timeout': '1m30s' } },
      'in-tree',
    ],
  ])('allows %s', (_, groups, kind) => {
    expect(check(groups, kind)).toEqual({
      options: groups ?? {},
      findings: [],
    });
  });

  it('takes empty and zero values as unset', () => {
    const groups = {
      ...lb({ 'subnet-id': '', 'monitor-max-retries': 0 }),
      route: null,
    };
    expect(check(groups)).toEqual({ options: {}, findings: [] });
  });

  it.each([
    [
      'an underscore in a key',
      lb({ subnet_id: 's' }),
      'load_balancer.subnet_id',
      'spelled subnet-id',
    ],
    [
      'a mistyped key',
      lb({ 'lb-metod': 'x' }),
      'load_balancer["lb-metod"]',
      'nearest is lb-method',
    ],
    [
      'a key in the wrong group',
      lb({ 'router-id': 'r' }),
      'load_balancer["router-id"]',
      'belongs in route',
    ],
    [
      'a group in camel case',
      { loadBalancer: {} },
      'loadBalancer',
      'spelled load_balancer',
    ],
    ['a group that is a list', { route: ['r'] }, 'route', 'must be a map'],
    [
      'a password',
      { global: { password: 'hunter2' } },
      'global.password',
      'clusterCredentials',
    ],
    [
      'a URL for the credentials',
      { global: { auth_url: 'https://x' } },
      'global.auth_url',
      'spelled auth-url',
    ],
    [
      'a duration without a unit',
      lb({ ...monitor, 'monitor-delay': 60 }),
      'load_balancer["monitor-delay"]',
      'Write 60s',
    ],
    [
      'a timeout without a unit',
      { metadata: { 'request-timeout': '30' } },
      'metadata["request-timeout"]',
      'Write 30s',
    ],
    [
      'a unit that Go lacks',
      lb({ 'monitor-delay': '1d' }),
      'load_balancer["monitor-delay"]',
      'such as 5s',
    ],
    [
      'too many retries',
      lb({ 'monitor-max-retries': 11 }),
      'load_balancer["monitor-max-retries"]',
      'from 1 to 10',
    ],
    [
      'a switch in quotes',
      lb({ 'use-octavia': 'true' }),
      'load_balancer["use-octavia"]',
      'true or false',
    ],
    [
      'an id that is a number',
      lb({ 'subnet-id': 12 }),
      'load_balancer["subnet-id"]',
      'in quotes',
    ],
    [
      'a line break',
      lb({ 'lb-provider': 'a\n[Global]' }),
      'load_balancer["lb-provider"]',
      'line break',
    ],
    [
      'an unknown search order',
      { metadata: { 'search-order': 'configdrive' } },
      'metadata["search-order"]',
      'nearest is configDrive.',
    ],
    [
      'a certificate for its path',
      { global: { 'ca-file': '-----BEGIN\nabc' } },
      'global["ca-file"]',
      'not its contents',
    ],
    [
      'a relative path',
      { global: { 'ca-file': 'ca.pem' } },
      'global["ca-file"]',
      'absolute path',
    ],
    [
      'ovn with the default method',
      lb({ 'lb-provider': 'ovn' }),
      'load_balancer["lb-method"]',
      'SOURCE_IP_PORT',
    ],
    [
      "the controller's option before 1.26",
      lb({ 'internal-lb': true }),
      'load_balancer["internal-lb"]',
      'Only the external',
    ],
  ])('refuses %s', (_, groups, at, cause) => {
    expect(check(groups).findings).toMatchObject([
      {
        severity: 'error',
        path: `cloudProvider.${at}`,
        message: expect.stringContaining(cause),
      },
    ]);
  });

  it('names each setting that a monitor of the built-in provider lacks', () => {
    const { findings } = check(
      lb({ 'create-monitor': true, 'monitor-delay': '1s' }),
    );
    expect(findings.map(finding => finding.path)).toEqual([
      'cloudProvider.load_balancer["monitor-timeout"]',
      'cloudProvider.load_balancer["monitor-max-retries"]',
    ]);
  });

  it.each([
    [
      'a timeout as long as the delay',
      lb({ ...monitor, 'monitor-timeout': '60s' }),
      'monitor-timeout-too-long',
    ],
    [
      'a timeout above the default delay',
      lb({ 'create-monitor': true, 'monitor-timeout': '6s' }),
      'monitor-timeout-too-long',
    ],
    ['turning Octavia off', lb({ 'use-octavia': false }), 'option-ignored'],
    [
      'block storage',
      { block_storage: { 'bs-version': 'v3' } },
      'option-ignored',
    ],
    [
      'unchecked certificates',
      { global: { 'tls-insecure': true } },
      'tls-insecure',
    ],
  ])('with the controller, warns of %s', (_, groups, code) => {
    expect(check(groups, 'external').findings).toMatchObject([
      { severity: 'warning', code },
    ]);
  });

  it('returns only options that pass a second check, whatever it is given', () => {
    const key = fc.constantFrom(
      'subnet-id',
      'monitor-delay',
      'password',
      'enabled',
      '__proto__',
    );
    const group = fc.constantFrom('global', 'load_balancer', 'constructor');
    fc.assert(
      fc.property(
        fc.dictionary(
          group,
          fc.oneof(fc.dictionary(key, fc.jsonValue()), fc.jsonValue()),
        ),
        groups => {
          const { options } = check(groups, 'external');
          expect(check(options, 'external')).toEqual({ options, findings: [] });
        },
      ),
      seeded,
    );
  });
});

it("pins the machines' networks where the options name none, and lists the ids", () => {
  const pinned = pinCloudOptions(
    { load_balancer: { 'subnet-id': 'own' } },
    { subnet: 'nodes', floatingNetwork: 'public' },
  );
  expect(cloudIdsOf(pinned, path)).toEqual({
    subnet: { id: 'own', path: 'cloudProvider.load_balancer["subnet-id"]' },
    floatingNetwork: {
      id: 'public',
      path: 'cloudProvider.load_balancer["floating-network-id"]',
    },
  });
});
