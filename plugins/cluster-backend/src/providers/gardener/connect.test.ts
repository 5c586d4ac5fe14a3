import { createMockDirectory } from '@backstage/backend-test-utils';
import { gardenerProvider } from '.';

const folder = createMockDirectory();
const valid = `current-context: garden
contexts: [{name: garden, context: {cluster: garden, user: robot, namespace: garden-a}}]
clusters: [{name: garden, cluster: {server: "https://127.0.0.1:1"}}]
users: [{name: robot, user: {token: hush}}]
`;

function connect(text: string | undefined, config = {}) {
  folder.setContent(text === undefined ? {} : { kubeconfig: text });
  return gardenerProvider.connect(
    { kubeconfig: folder.resolve('kubeconfig'), ...config },
    { readOnly: false },
  );
}

it.each<[string, string | undefined, RegExp]>([
  ['a missing file', undefined, /does not exist/],
  ['an empty file', '', /does not hold one kubeconfig/],
  [
    'broken YAML, without quoting it',
    valid.replace('hush}', 'hush'),
    /not valid YAML, at line \d\.$/,
  ],
  ['another kind of file', 'kind: Shoot', /has no contexts/],
  [
    'an unknown context',
    valid.replace('garden', 'other'),
    /no context "other".*one of: garden/,
  ],
  [
    'a missing user',
    valid.replace('name: robot', 'name: x'),
    /lacks the user "robot"/,
  ],
  [
    'no namespace',
    valid.replace(', namespace: garden-a', ''),
    /names no namespace/,
  ],
  [
    "a cluster's own kubeconfig",
    valid.replace(
      'token: hush',
      'exec: {command: kubectl, args: [gardenlogin]}',
    ),
    /Members page/,
  ],
])('names %s', (_, text, cause) => {
  expect(() => connect(text)).toThrow(cause);
});

it('knows a project by its server and namespace, however the file is saved', () => {
  const { place } = connect(valid);
  expect(
    connect(`\uFEFF${valid.replace(':1', ':1/').replaceAll('\n', '\r\n')}`)
      .place,
  ).toBe(place);
  expect(connect(valid, { namespace: 'garden-b' }).place).not.toBe(place);
});
