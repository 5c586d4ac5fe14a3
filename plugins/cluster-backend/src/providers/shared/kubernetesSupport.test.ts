import { supportOf, warnOfEndOfLife } from './kubernetesSupport';

const endsAt = '2025-11-11T23:59:59Z';

it.each([
  ['1.31.6', '2025-11-11', { classification: 'supported', endsAt }],
  ['1.31.6', '2025-11-12', { classification: 'end of life', endsAt }],
  ['v1.31.6+rke2r1', '2025-11-12', { classification: 'end of life', endsAt }],
  ['1.31.7', '2025-11-11', undefined],
  ['1.99.0', '2025-11-12', { classification: 'supported' }],
  ['latest', '2025-11-12', undefined],
])('classifies %s on %s', (version, day, support) => {
  expect(supportOf(version, ['1.31.6', '1.99.0'], new Date(day))).toEqual(
    support,
  );
});

it('warns only of a version that is past its end', () => {
  expect(warnOfEndOfLife('1.99.0', 'version')).toEqual([]);
  expect(warnOfEndOfLife('1.31.6', 'version')).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('2025-11-11') },
  ]);
});
