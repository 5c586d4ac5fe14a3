import { requestIn } from '../__testUtils__/requestFixtures';
import { requestGist, requestTitle } from './requestTitle';

const change = (path: string) => ({
  path,
  description: `Sets ${path}.`,
  disruption: 'none' as const,
});

it.each([
  { operation: 'delete', paths: [''], title: 'Delete shop' },
  {
    operation: 'adopt',
    action: 'remove-deletion-confirmation',
    paths: [''],
    title: 'Adopt shop',
  },
  {
    operation: 'operate',
    action: 'hibernate',
    paths: ['action'],
    title: 'Hibernate shop',
  },
  {
    operation: 'operate',
    action: 'rotate-credentials-start',
    paths: ['action'],
    title: 'Start rotating the credentials of shop',
  },
  {
    operation: 'update',
    action: 'keep-drift',
    paths: ['a.maximum'],
    title: 'Keep the drift of shop',
  },
  {
    operation: 'update',
    paths: ['owner', 'a.maximum'],
    title: 'Hand over shop',
  },
  {
    operation: 'update',
    paths: ['expiresAt'],
    title: 'Change the end date of shop',
  },
  {
    operation: 'update',
    paths: ['spec.addons', 'spec.kubernetes.version'],
    title: 'Upgrade shop',
  },
  {
    operation: 'update',
    paths: ['a.minimum', 'a.maximum'],
    title: 'Scale shop',
  },
  {
    operation: 'update',
    paths: ['a.maximum', 'a.machine.type'],
    title: 'Change shop',
  },
] as const)(
  '$operation of $paths reads "$title"',
  ({ paths, title, ...asked }) => {
    expect(
      requestTitle(
        requestIn('pending', { ...asked, changes: paths.map(change) }),
      ),
    ).toBe(title);
  },
);

it("gives an update's worst change as its gist", () => {
  const changes = [
    change('a'),
    { ...change('b'), disruption: 'rolling' as const },
  ];
  expect(
    requestGist(requestIn('pending', { operation: 'update', changes })),
  ).toBe('Sets b. And 1 more.');
});
