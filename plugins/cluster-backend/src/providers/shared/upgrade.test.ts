import { amendVersion } from './upgrade';

const offered = [
  'v1.3.1+rke2r1',
  'v1.33.10+rke2r2',
  'v1.33.10+rke2r10',
  'v1.33.9+rke2r1',
];
const patchOf = (version: string) => ({ version });

it.each([
  ['v1.32.1+rke2r1', '1.33', 'v1.33.10+rke2r10'],
  ['v1.33.9+rke2r1', 'v1.33', 'v1.33.10+rke2r10'],
  ['v1.32.1+rke2r1', '1.33.9', 'v1.33.9+rke2r1'],
  ['v1.32.1+rke2r1', 'v1.33.10+rke2r2', 'v1.33.10+rke2r2'],
  ['v1.2.0+rke2r1', '1.3', 'v1.3.1+rke2r1'],
])('takes %s, asked for %s, to %s', (current, version, expected) => {
  expect(
    amendVersion({ kind: 'upgrade', version }, { current, offered, patchOf }),
  ).toEqual({ patch: { version: expected } });
});

it.each([
  ['v1.33.10+rke2r10', '1.33'],
  ['v1.33.11+rke2r1', '1.33'],
  ['v1.33.10+rke2r2', '1.33.9'],
  ['v1.34.0+rke2r1', '1.33'],
])('leaves %s, asked for %s, as it is', (current, version) => {
  expect(
    amendVersion({ kind: 'upgrade', version }, { current, offered, patchOf }),
  ).toMatchObject({ state: 'unchanged' });
});

it.each(['1.33.1', '1.34'])(
  'excludes a cluster whose target lacks %s',
  version => {
    expect(
      amendVersion(
        { kind: 'upgrade', version },
        { current: 'v1.32.1+rke2r1', offered, patchOf },
      ),
    ).toEqual({
      state: 'excluded',
      message: `Its target does not offer ${version}.`,
    });
  },
);

it('takes no other kind of change', () => {
  expect(
    amendVersion(
      { kind: 'hibernation', schedules: [] },
      { current: '1.33.1', patchOf },
    ),
  ).toBeUndefined();
});
