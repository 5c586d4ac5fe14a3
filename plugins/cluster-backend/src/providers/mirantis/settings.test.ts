import { keys } from './model/keys';
import { settingsOf } from './settings';

const project = { id: 'p1', name: 'platform', region: 'One' };
const signIn = {
  authUrl: 'https://keystone.test/v3',
  interface: 'public' as const,
  username: 'k8s',
  password: 'fine',
  userDomainName: 'Default',
  projectName: 'platform',
};

it('gives ids for names, and escapes references', () => {
  const settings = settingsOf({ ...signIn, username: '${_param:a}' }, project);
  expect(settings.findings).toEqual([]);
  expect(settings.valuesFor({}, 'block')).toMatchObject({
    [keys.user]: '\\${_param:a}',
    [keys.password]: 'block',
    [keys.tenant]: 'p1',
    [keys.domain]: 'default',
    [keys.region]: 'One',
  });
});

it.each([
  ...['hunter#2', 'hunter;2', 'hunter"2', 'hunter\\2'].map(
    password => [{ password }, /holds one of/] as const,
  ),
  [{ password: 'hunter2 ' }, /ends with a space/],
  [{ password: 'hunter\n2' }, /line break/],
  [
    { password: undefined, applicationCredentialSecret: 'hunter2' },
    /application credential/,
  ],
  [{ userDomainName: 'corp' }, /set userDomainId/],
  [{ projectId: 'p2' }, /another project/],
])('refuses %j', (changes, cause) => {
  const { findings } = settingsOf({ ...signIn, ...changes }, project);
  expect(findings).toMatchObject([
    { severity: 'error', message: expect.stringMatching(cause) },
  ]);
  expect(findings[0].message).not.toContain('hunter');
});
