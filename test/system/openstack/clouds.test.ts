// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- The plugin does not export its connectors.
import { loadSignIn } from '../../../plugins/cluster-backend/src/connectors/openstack';
import { sharedFolder } from '../harness/folders';

const sample = (name: string) => sharedFolder('samples/openstack', name);

function loadOfMany(cloud?: string, region?: string) {
  return loadSignIn({
    cloudsYaml: sample('clouds-many.yaml'),
    secureYaml: sample('clouds-many.secure.yaml'),
    cloud,
    region,
  });
}

const urlOf = (host: string) => `https://${host}.example.com:5000/v3`;
const user = { username: 'jdoe', password: 'password' };
const projectName = 'Some Project';
const byName = {
  ...user,
  projectName,
  userDomainName: 'default',
  projectDomainName: 'default',
};
const inDefault = {
  ...user,
  projectName,
  userDomainId: 'default',
  projectDomainId: 'default',
};

it('reads the common case', () => {
  expect(
    loadSignIn({ cloudsYaml: sample('clouds-password-names.yaml') }),
  ).toEqual({
    authUrl: 'http://keystone.example.com:5000/v3',
    username: 'kubernetes',
    password: 'example-password',
    userDomainName: 'Default',
    projectName: 'kubernetes',
    projectDomainName: 'Default',
    region: 'RegionOne',
    interface: 'public',
  });
});

it.each<[string, string, string, object]>([
  ['hawaii', 'hi', 'HNL', byName],
  [
    'florida',
    'fl',
    'MIA',
    { ...user, userDomainId: 'abcde', projectId: '12345', interface: 'admin' },
  ],
  ['california', 'ca', 'SAN', { ...byName, interface: 'internal' }],
  [
    'newmexico',
    'nm',
    'SAF',
    {
      ...byName,
      userDomainName: 'Other Domain',
      projectDomainName: 'Some Domain',
      interface: 'admin',
    },
  ],
  [
    'nevada',
    'nv',
    'LAS',
    {
      userId: '12345',
      password: 'password',
      projectName,
      projectDomainName: 'Some Domain',
      interface: 'internal',
    },
  ],
  [
    'texas',
    'tx',
    'AUS',
    {
      ...user,
      projectName,
      userDomainName: 'Some Domain',
      projectDomainId: 'default',
    },
  ],
  ['philadelphia', 'phl', 'PHL', { ...inDefault, username: 'admin' }],
  ['philadelphia_complex', 'phl1', 'PHL1', inDefault],
  [
    'virginia',
    'va',
    'VA',
    {
      applicationCredentialId: 'app-cred-id',
      applicationCredentialSecret: 'secret',
    },
  ],
  ['disconnected_clouds', 'somewhere', 'SOMEWHERE', inDefault],
])('reads the cloud %s', (cloud, host, region, rest) => {
  expect(loadOfMany(cloud)).toEqual({
    authUrl: urlOf(host),
    region,
    interface: 'public',
    ...rest,
  });
});

it("takes a region's own values", () => {
  expect(loadOfMany('disconnected_clouds', 'NOWHERE').authUrl).toBe(
    urlOf('nowhere'),
  );
  expect(loadOfMany('philadelphia_complex', 'PHL2').authUrl).toBe(urlOf('phl'));
});

it.each([
  [undefined, 'has several clouds. Set "cloud" to one of: hawaii, florida'],
  ['arizona', 'a token soon expires'],
  ['yukon', 'a token soon expires'],
  ['alberta', 'uses Identity v2'],
  ['florida_insecure', 'turns off certificate checks'],
  ['florida_secure', 'ca.crt does not exist'],
  ['chicago', 'the profile "rackspace"'],
  ['chicago_legacy', 'the profile "rackspace"'],
  ['chicago_useprofile', 'the profile "rackspace"'],
])('refuses the cloud %s: %s', (cloud, cause) => {
  expect(() => loadOfMany(cloud)).toThrow(cause);
});

it.each([
  ['clouds-token-anchors.yaml', 'backend', 'a token soon expires'],
  ['clouds-token-anchors.yaml', 'deploy', 'a token soon expires'],
  ['clouds-no-clouds.yaml', undefined, 'has no clouds'],
  ['clouds-many.secure.yaml', 'philadelphia', 'has no auth_url'],
  ['openrc-horizon-v3.txt', undefined, 'is an openrc script'],
  ['openrc-v2-prompts.txt', undefined, 'is an openrc script'],
])('refuses %s (%s): %s', (file, cloud, cause) => {
  expect(() => loadSignIn({ cloudsYaml: sample(file), cloud })).toThrow(cause);
});
