import { createMockDirectory } from '@backstage/backend-test-utils';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { loadSignIn } from '.';

const folder = createMockDirectory();
const authUrl = 'https://keystone.test:5000/v3';
const auth = {
  auth_url: authUrl,
  username: 'ops',
  password: 'hunter2',
  project_id: 'p1',
};
const plain = {
  authUrl,
  username: 'ops',
  userDomainId: 'default',
  password: 'hunter2',
  projectId: 'p1',
  interface: 'public',
};
const clean = stringify({ clouds: { lab: { auth } } });

function load(text: string, config = {}, others = {}) {
  folder.setContent({ 'clouds.yaml': text, ...others });
  return loadSignIn({ cloudsYaml: folder.resolve('clouds.yaml'), ...config });
}

function cloud(fields: object, authFields = {}) {
  return stringify({
    clouds: { lab: { auth: { ...auth, ...authFields }, ...fields } },
  });
}

describe('a clouds.yaml', () => {
  it.each([
    { name: 'a clean file', text: clean },
    {
      name: 'CRLF and a byte order mark',
      text: `\ufeff${clean.replaceAll('\n', '\r\n')}`,
    },
    { name: 'comments and a document marker', text: `# Mine\n---\n\n${clean}` },
    { name: 'JSON', text: JSON.stringify({ clouds: { lab: { auth } } }) },
    { name: 'hyphens in keys', text: clean.replaceAll('_', '-') },
    {
      name: 'the keys of auth beside it',
      text: stringify({ clouds: { lab: auth } }),
    },
    {
      name: 'a merge',
      text: `base: &base ${JSON.stringify(auth)}\nclouds:\n  lab:\n    auth:\n      <<: *base\n`,
    },
    {
      name: 'empty values',
      text: `${clean}      user_id:\n    region_name: null\n    cacert: ""\n`,
    },
    {
      name: 'the old word tenant',
      text: clean.replace('project_id', 'tenant_id'),
    },
    { name: 'an address without a version', text: clean.replace('/v3', '/') },
    {
      name: 'the old name of an interface',
      text: cloud({ endpoint_type: 'publicURL' }),
    },
  ])('is read alike with $name', ({ text }) => {
    expect(load(text)).toEqual(plain);
  });

  it('keeps values of digits as they are written', () => {
    expect(
      load(clean.replace('p1', '0123').replace('hunter2', '1.10')),
    ).toMatchObject({ projectId: '0123', password: '1.10' });
  });

  it('gives back any password', () => {
    fc.assert(
      fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), password => {
        expect(load(cloud({}, { password })).password).toBe(password);
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  it('is overridden by its secure.yaml, and both by the config', () => {
    const secure = {
      'secure.yaml': stringify({
        clouds: { lab: { auth: { password: 'secure' } } },
      }),
    };
    expect(load(clean, {}, secure).password).toBe('secure');
    expect(load(clean, { password: 'config' }, secure).password).toBe('config');
  });

  it("puts a project without a domain into its user's", () => {
    expect(
      load(
        cloud(
          {},
          { project_id: null, project_name: 'web', user_domain_name: 'staff' },
        ),
      ),
    ).toMatchObject({ userDomainName: 'staff', projectDomainName: 'staff' });
  });

  it.each([
    {
      name: 'several clouds',
      text: `${clean}  prod: {}\n`,
      cause: 'Set "cloud" to one of: lab, prod.',
    },
    {
      name: 'no password',
      text: cloud({}, { password: null }),
      cause: 'has no password',
    },
    {
      name: 'no project',
      text: cloud({}, { project_id: null }),
      cause: 'names no project',
    },
    {
      name: 'half an application credential',
      text: cloud({}, { application_credential_id: 'a' }),
      cause: "lacks the application credential's secret",
    },
    {
      name: 'a federated sign-in',
      text: cloud({ auth_type: 'v3oidcpassword' }),
      cause: 'signs in by "v3oidcpassword"',
    },
    {
      name: 'no verification',
      text: cloud({ verify: false }),
      cause: 'turns off certificate checks',
    },
    {
      name: 'an authority that is not one',
      text: cloud({ cacert: 'clouds.yaml' }),
      cause: 'holds no certificate',
    },
    {
      name: 'a password in the address',
      text: clean.replace('://', '://ops:hunter2@'),
      cause: 'is not a URL such as',
    },
    {
      name: 'a password that YAML takes for a tag',
      text: clean.replace('hunter2', '!hunter2'),
      cause: 'not valid YAML, at line 6',
    },
    {
      name: 'a password that YAML takes for an alias',
      text: clean.replace('hunter2', '*hunter2'),
      cause: 'starts with "*" in quotes',
    },
    {
      name: 'a password that YAML takes for a list',
      text: clean.replace('hunter2', '[hunter2]'),
      cause: 'password that is not text',
    },
    {
      name: 'an openrc',
      text: 'export OS_PASSWORD=hunter2\n',
      cause: 'is an openrc script',
    },
    {
      name: 'encryption',
      text: '$ANSIBLE_VAULT;1.1;AES256\n6162\n',
      cause: 'is encrypted',
    },
  ])('is refused for $name, without its password', ({ text, cause }) => {
    expect(() => load(text)).toThrow(cause);
    expect(() => load(text)).not.toThrow('hunter2');
  });
});
