import { edited, openShoot, pool } from '../__testUtils__/shoots';
import { referencesIn } from './references';

const api = 'spec.kubernetes.kubeAPIServer';
const config = 'spec.extensions[0].providerConfig';
const resource = (name: string, secret: string) => ({
  name,
  resourceRef: { apiVersion: 'v1', kind: 'Secret', name: secret },
});
const added = (edits: object, before: object = {}) =>
  referencesIn(
    edited(edited(openShoot, before), edits),
    edited(openShoot, before),
  ).map(({ kind, name }) => `${kind} ${name}`);

it('finds only the credentials in a plain Shoot', () => {
  expect(referencesIn(openShoot)).toEqual([
    { kind: 'secret', path: 'spec.credentialsBindingName', name: 'cloud' },
  ]);
});

it.each(
  (
    [
      ['spec.credentialsBindingName', 'other', 'secret other'],
      ['spec.secretBindingName', 'old', 'secret old'],
      ['spec.resources', [resource('alias', 'real')], 'secret real'],
      ['spec.dns.providers[0].secretName', 'dns', 'secret dns'],
      [
        'spec.dns.providers[0].credentialsRef',
        { kind: 'WorkloadIdentity', name: 'dns' },
        'secret dns',
      ],
      [
        `${pool}.controlPlane.backup.credentialsRef`,
        { namespace: 'garden', name: 'cloud' },
        'secret garden/cloud',
      ],
      [
        `${api}.admissionPlugins[0].kubeconfigSecretName`,
        'hook',
        'secret hook',
      ],
      [
        `${api}.auditConfig.auditPolicy.configMapRef.name`,
        'audit',
        'secret audit',
      ],
      [
        `${api}.structuredAuthentication.configMapName`,
        'issuers',
        'secret issuers',
      ],
      [
        `${api}.structuredAuthorization.kubeconfigs[0].secretName`,
        'authz',
        'secret authz',
      ],
      [`${config}.mirrors[0].secretReferenceName`, 'pull', 'secret pull'],
      [`${config}.secretResourceName`, 'logs', 'secret logs'],
      [
        `${api}.oidcConfig.issuerURL`,
        'https://ID.example.com:8443/realm',
        'server id.example.com',
      ],
      [
        `${api}.serviceAccountConfig.acceptedIssuers`,
        ['a.example', 'https://b.example'],
        'server a.example',
        'server b.example',
      ],
      [
        'spec.provider.infrastructureConfig.dnsServers',
        ['192.0.2.1', '2001:db8::1'],
        'server 192.0.2.1',
        'server 2001:db8::1',
      ],
      [
        `${config}.caches[0].upstream`,
        'registry.example:5000',
        'server registry.example',
      ],
      [`${config}.sink`, 'tcp://[2001:db8::2]:514', 'server 2001:db8::2'],
      [
        `${config}.sink`,
        'https://good.example:word@evil.example/',
        'server evil.example',
      ],
      [
        `${config}.sink`,
        'https://evil.example#@good.example',
        'server evil.example',
      ],
      [
        `${config}.script`,
        'get http://a.example/x "https://b.example"',
        'server a.example',
        'server b.example',
      ],
      [`${api}.oidcConfig.clientAuthentication.secret`, 'a value, and no name'],
      [`${api}.encryptionConfig.resources`, ['secrets']],
      ['metadata.annotations.docs', 'https://wiki.example'],
      [`${pool}.annotations.docs`, 'https://wiki.example'],
      [`${pool}.maximum`, 9],
    ] as [string, unknown, ...string[]][]
  ).map(([path, value, ...found]) => ({ path, value, found })),
)('setting $path to $value brings in $found', ({ path, value, found }) => {
  expect(added({ [path]: value })).toEqual(found);
});

describe('a change', () => {
  const resources = [resource('a', 'one'), resource('b', 'two')];
  const issuer = `${api}.oidcConfig.issuerURL`;

  it.each<[string, object, string[]]>([
    [
      'brings in nothing by removing an item before another',
      { 'spec.resources': resources.slice(1) },
      [],
    ],
    [
      'counts pointing a resource elsewhere',
      { 'spec.resources[1].resourceRef.name': 'three' },
      ['secret three'],
    ],
    [
      'counts another address on the same server',
      { [issuer]: 'https://id.example/other' },
      ['server id.example'],
    ],
    [
      'counts a known secret in a new place',
      { 'spec.dns.providers[0].secretName': 'cloud' },
      ['secret cloud'],
    ],
    [
      'names the secret behind an alias',
      { [`${config}.secretRef`]: 'a' },
      ['secret one'],
    ],
    [
      'sees no alias where Gardener takes the name itself',
      { 'spec.dns.providers[0].secretName': 'a' },
      ['secret a'],
    ],
  ])('%s', (_, edits, found) => {
    expect(
      added(edits, {
        'spec.resources': resources,
        [issuer]: 'https://id.example/own',
      }),
    ).toEqual(found);
  });
});
